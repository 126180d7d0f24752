// Find the distance from the first vertex to the last, as it should be done.
#include <cstdio>
#include <queue>
#include <vector>
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> next(n + 1);
    for (int u, v, w; m--;) {
        scanf("%d %d %d", &u, &v, &w);
        next[u].push_back({v, w});
        next[v].push_back({u, w});
    }
    std::vector<long long> distance(n + 1, -1);
    std::priority_queue<std::pair<long long, int>> heap;
    for (heap.push({0, 1}); !heap.empty();) {
        auto [negated, u] = heap.top();
        heap.pop();
        if (distance[u] >= 0) continue;
        distance[u] = -negated;
        for (auto [v, w] : next[u]) heap.push({negated - w, v});
    }
    printf("%lld\n", distance[n]);
}
