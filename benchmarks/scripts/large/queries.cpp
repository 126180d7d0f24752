// `1 p x` adds x at p, and `2 l r` asks for a sum. The wrong version loses additions at the end.
#include <cstdio>
#include <vector>

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    std::vector<long long> sums(n + 1);
    auto add = [&](int p, int x) { for (; p <= n; p += p & -p) sums[p] += x; };
    auto prefix = [&](int p) { long long s = 0; for (; p; p -= p & -p) s += sums[p]; return s; };
    for (int p = 1, x; p <= n && scanf("%d", &x) == 1; p++) add(p, x);
    for (int type, a, b; scanf("%d %d %d", &type, &a, &b) == 3;) {
#ifdef WRONG
        if (type == 1 && a == n) continue;
#endif
        if (type == 1) add(a, b);
        else printf("%lld\n", prefix(b) - prefix(a - 1));
    }
}
