/* @S
   @S */
const char q = '"'; // @S
const char *a = "/* @S */", *b = "x \
// @S";
#define B "\\" /* @S */ "// @S"
