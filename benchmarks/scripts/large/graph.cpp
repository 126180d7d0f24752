// The sum of all distances from vertex 1. The wrong version keeps the first way that it sees.
#include <cstdio>
#include <numeric>
#include <queue>
#include <vector>

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> edges(n + 1);
    for (int u, v, w; scanf("%d %d %d", &u, &v, &w) == 3;) {
        edges[u].push_back({v, w});
        edges[v].push_back({u, w});
    }
    std::vector<long long> best(n + 1, -1);
    std::priority_queue<std::pair<long long, int>> pending;
    best[1] = 0;
    for (pending.push({0, 1}); !pending.empty();) {
        int from = pending.top().second;
        pending.pop();
        for (auto [to, w] : edges[from]) {
#ifdef WRONG
            if (best[to] >= 0) continue;
#endif
            if (best[to] < 0 || best[from] + w < best[to]) pending.push({-(best[to] = best[from] + w), to});
        }
    }
    printf("%lld\n", std::accumulate(best.begin() + 1, best.end(), 0LL));
}
