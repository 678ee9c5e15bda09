// Included only when the program is built with BREAK.
#error broken
