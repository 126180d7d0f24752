// Count the distinct values of each case, in a table that is cleared whole every time.
#include <cstdio>
#include <cstring>
int seen[1000001];
int main() {
    int t, n;
    for (scanf("%d", &t); t--;) {
        memset(seen, 0, sizeof seen);
        int distinct = 0, value;
        for (scanf("%d", &n); n--;) scanf("%d", &value), distinct += !seen[value]++;
        printf("%d\n", distinct);
    }
}
