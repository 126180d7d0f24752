// Dijkstra's algorithm, but an island's time is fixed as soon as the island is first seen.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> routes(n + 1);
    for (int u, v, w; m-- && scanf("%d %d %d", &u, &v, &w) == 3;) {
        routes[u].push_back({v, w});
        routes[v].push_back({u, w});
    }
    vector<long long> best(n + 1, -1);
    priority_queue<pair<long long, int>> pending;
    best[1] = 0;
    for (pending.push({0, 1}); !pending.empty();) {
        int island = pending.top().second;
        pending.pop();
        for (auto [next, minutes] : routes[island])
            if (best[next] < 0) {
                best[next] = best[island] + minutes;
                pending.push({-best[next], next});
            }
    }
    printf("%lld\n", best[n]);
}
