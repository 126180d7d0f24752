/* Starts a confined program with vfork, in the steps of Server._exec_child and Confinement.enter.
 *
 * Forking even a small Python costs as much as all the rest of a short run. This is only a short
 * cut, for C and C++ programs, whose compiler can build it; without it the launcher forks.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C"
#endif
int spawn(char **command, const int *streams, int seconds, int ruleset, const void *filter,
          int **own_pid, int **own_group, int faults) {
    const struct rlimit cpu = {(rlim_t)seconds, (rlim_t)seconds};
    const long landlock_restrict_self = 446, filter_mode = 2;
    pid_t child = vfork();
    if (child != 0) return child;

    for (; *own_pid; own_pid++) **own_pid = getpid();
    for (; *own_group; own_group++) **own_group = -getpid();
    if (setpgid(0, 0) == 0
        && dup2(streams[0], 0) == 0 && dup2(streams[1], 1) == 1 && dup2(streams[2], 2) == 2
        && setrlimit(RLIMIT_CPU, &cpu) == 0
        && prctl(PR_SET_PDEATHSIG, (long)SIGKILL, 0L, 0L, 0L) == 0
        && syscall(landlock_restrict_self, ruleset, 0) == 0
        && prctl(PR_SET_SECCOMP, filter_mode, filter, 0L, 0L) == 0)
        execv(command[0], command);
    static const char message[] = "it could not be confined and started";
    _exit(write(faults, message, sizeof message - 1) < 0 ? 2 : 1);
}
