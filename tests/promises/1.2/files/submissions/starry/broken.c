#error unfinished
