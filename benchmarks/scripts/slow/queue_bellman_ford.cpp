// Find the distance from the first vertex to the last, with a queue of improved vertices.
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
    std::vector<long long> distance(n + 1, 1e18);
    std::vector<char> waits(n + 1);
    std::queue<int> queue;
    distance[1] = 0;
    for (queue.push(1); !queue.empty(); queue.pop()) {
        int u = queue.front();
        waits[u] = false;
        for (auto [v, w] : next[u])
            if (distance[u] + w < distance[v]) {
                distance[v] = distance[u] + w;
                if (!waits[v]) waits[v] = true, queue.push(v);
            }
    }
    printf("%lld\n", distance[n]);
}
