effect-a-number = a whole number from { $least } to { $most }
