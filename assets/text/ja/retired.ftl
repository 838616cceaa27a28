# Nothing says these any more, but undo journals and replays still hold them.
holding-edited = 所持カード{ $n }件を編集
holding-deleted = 所持カード{ $n }件を削除
holding-identified = 所持カード{ $n }件を{ $card }に変えました
