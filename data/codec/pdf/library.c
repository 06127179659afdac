#include "data/codec/pdf/library.h"

#include <dlfcn.h>
#include <pthread.h>

gfit_qpdf_functions gfit_qpdf;
static bool loaded;

#define FIND(name) loaded = loaded && (*(void **)&gfit_qpdf.name = dlsym(library, "qpdf_" #name));

static void load(void) {
    void *library = dlopen(GFIT_QPDF_LIBRARY, RTLD_LAZY);
    loaded = library != NULL;
    GFIT_EACH_QPDF_FUNCTION(FIND)
}

gfit_status gfit_qpdf_load(gfit_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (loaded) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "reading PDF needs " GFIT_QPDF_LIBRARY "; install libqpdf");
}
