effect-a-number = { $least }〜{ $most }の整数
