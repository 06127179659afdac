/* Opening a model by its name: a file's, or that of the model which the build puts in the library.
 */
#include "classify/builtin/builtin_file.h"

#include "classify/model/model.h"

#include <string.h>

/* The assembler copies the file in; a C compiler would take many seconds over so large an array. */
__asm__(".pushsection .rodata\n"
        ".globl gfit_builtin_start, gfit_builtin_end\n"
        ".hidden gfit_builtin_start, gfit_builtin_end\n"
        "gfit_builtin_start: .incbin \"" GFIT_BUILTIN_FILE "\"\n"
        "gfit_builtin_end:\n"
        ".popsection");
extern const char gfit_builtin_start[], gfit_builtin_end[];

gfit_status gfit_model_load(const char *path, gfit_model **out, gfit_error *error) {
    if (!gfit_is_builtin(path)) return gfit_model_load_file(path, out, error);
    *out = NULL;
    if (strcmp(path, GFIT_BUILTIN_DIGITS) != 0)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: the only built-in model is " GFIT_BUILTIN_DIGITS, path);
    const size_t size = (uintptr_t)gfit_builtin_end - (uintptr_t)gfit_builtin_start;
    return gfit_model_load_bytes(gfit_builtin_start, size, out, error);
}
