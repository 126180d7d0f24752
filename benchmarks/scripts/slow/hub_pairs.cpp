// Count the paths of two edges, by going through all pairs of neighbours of each vertex.
#include <cstdio>
#include <vector>
int main() {
    int n;
    scanf("%d", &n);
    std::vector<std::vector<int>> next(n + 1);
    for (int i = 1, u, v; i < n; i++) {
        scanf("%d %d", &u, &v);
        next[u].push_back(v);
        next[v].push_back(u);
    }
    long long paths = 0;
    for (int v = 1; v <= n; v++)
        for (int a : next[v])
            for (int b : next[v]) paths += a < b;
    printf("%lld\n", paths);
}
