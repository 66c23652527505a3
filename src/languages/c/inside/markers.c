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

/* With as many digits as tell it from the next number: 434.99999999999994 is not 435. */
static void graderReal(int site, const char *name, double value) {
    char text[40];
    double read = 0;
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        sscanf(text, "%lf", &read);
        if (read == value || (digits < 10 && (float)read == value)) break;
    }
    printf("\036%d %s = %s\037", site, name, text);
}

static void graderLetter(int site, const char *name, char value) {
    printf(value >= ' ' && value <= '~' ? "\036%d %s = '%c'\037" : "\036%d %s = %d\037", site, name, value);
}

static void graderOther(int site, ...) {}
