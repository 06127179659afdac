#include <glyphfit/base.h>

const char *gfit_version(void) {
    return GFIT_VERSION;
}
