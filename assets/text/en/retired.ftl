# Nothing says these any more, but undo journals and replays still hold them.
holding-edited = Edited { $n } { $n ->
        [one] holding
       *[other] holdings
    }
holding-deleted = Deleted { $n } { $n ->
        [one] holding
       *[other] holdings
    }
holding-identified = Made { $n } { $n ->
        [one] holding
       *[other] holdings
    } { $card }
