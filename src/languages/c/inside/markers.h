/* Goes before a program that prints the lines that it runs. See syntax/markers.rs. */
static void graderAt(int);
static void graderWhole(int, const char *, long long);
static void graderReal(int, const char *, double);
static void graderLetter(int, const char *, char);
static void graderOther(int, ...);
#define graderSaw(site, name, value) _Generic((value), char: graderLetter, float: graderReal, \
    double: graderReal, _Bool: graderWhole, short: graderWhole, int: graderWhole, \
    unsigned: graderWhole, long: graderWhole, long long: graderWhole, default: graderOther)(site, name, value)
#line 1
