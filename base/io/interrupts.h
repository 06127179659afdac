/* Putting off the signals that ask a program to end, while it has something to clear away. */
#ifndef GFIT_BASE_IO_INTERRUPTS_H
#define GFIT_BASE_IO_INTERRUPTS_H

#include <signal.h>
#include <stdbool.h>

/* Blocks them in the calling thread, and adds to *deferred those that were getting through. */
void gfit_defer_interrupts(sigset_t *deferred);
/* Whether one of those has come since. */
bool gfit_is_interrupted(const sigset_t *deferred);
/* One that has come takes effect now. */
void gfit_allow_interrupts(const sigset_t *deferred);

#endif
