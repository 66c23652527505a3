/* Goes at the end of a program that prints the lines that it runs. See syntax/markers.rs. */
#include <stdio.h>
void exit(int);

static void graderAt(int site) {
    static int count = 0;
    if (++count > 2000) printf("\036\037"), fflush(stdout), exit(1);
    printf("\036%d\037", site);
    fflush(stdout);
}

static void graderWhole(int site, const char *name, long long value) {
    printf("\036%d %s = %lld\037", site, name, value);
}

static void graderReal(int site, const char *name, double value) {
    printf("\036%d %s = %g\037", site, name, value);
}

static void graderLetter(int site, const char *name, char value) {
    printf(value >= ' ' && value <= '~' ? "\036%d %s = '%c'\037" : "\036%d %s = %d\037", site, name, value);
}

static void graderOther(int site, ...) {}
