// The greatest sum of a run, for each case. The wrong version allows an empty run.
#include <algorithm>
#include <cstdio>

int main() {
    int t, n;
    for (scanf("%d", &t); t-- && scanf("%d", &n) == 1;) {
        long long best = -1e18, run = 0;
#ifdef WRONG
        best = 0;
#endif
        for (long long value; n-- && scanf("%lld", &value) == 1;)
            best = std::max(best, run = std::max(run + value, value));
        printf("%lld\n", best);
    }
}
