#include "base/io/interrupts.h"

#include <stddef.h>

static const int INTERRUPTS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
enum { COUNT = sizeof INTERRUPTS / sizeof *INTERRUPTS };

/* Such a signal, as SIGHUP is under nohup, would be left pending if it were blocked. */
static bool is_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

void gfit_defer_interrupts(sigset_t *deferred) {
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    for (size_t i = 0; i < COUNT; i++)
        if (!sigismember(&blocked, INTERRUPTS[i]) && !is_ignored(INTERRUPTS[i]))
            sigaddset(deferred, INTERRUPTS[i]);
    pthread_sigmask(SIG_BLOCK, deferred, NULL);
}

bool gfit_is_interrupted(const sigset_t *deferred) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT; i++)
        if (sigismember(deferred, INTERRUPTS[i]) && sigismember(&pending, INTERRUPTS[i]))
            return true;
    return false;
}

void gfit_allow_interrupts(const sigset_t *deferred) {
    pthread_sigmask(SIG_UNBLOCK, deferred, NULL);
}
