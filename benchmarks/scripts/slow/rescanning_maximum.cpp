// Set a value (1) or give the maximum of a range (2). Each block of 512 keeps its maximum, but
// every change to a maximum has all the blocks worked out again.
#include <algorithm>
#include <cstdio>
int a[200704], most[392];
void rebuild() {
    for (int b = 0; b < 392; b++) most[b] = *std::max_element(a + 512 * b, a + 512 * b + 512);
}
int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", a + i);
    rebuild();
    for (int type, x, y; q--;) {
        scanf("%d %d %d", &type, &x, &y);
        if (type == 1) {
            bool lowers = a[x] == most[x / 512] && y < a[x];
            a[x] = y, most[x / 512] = std::max(most[x / 512], y);
            if (lowers) rebuild();
            continue;
        }
        int best = 0;
        while (x <= y)
            if (x % 512 == 0 && x + 511 <= y) best = std::max(best, most[x / 512]), x += 512;
            else best = std::max(best, a[x++]);
        printf("%d\n", best);
    }
}
