// Find lowest common ancestors by climbing one edge at a time.
#include <cstdio>
#include <vector>
std::vector<int> next[200001];
int parent[200001], depth[200001];
int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1, u, v; i < n; i++) {
        scanf("%d %d", &u, &v);
        next[u].push_back(v);
        next[v].push_back(u);
    }
    std::vector<int> order{1};
    for (int i = 0; i < n; i++)
        for (int u = order[i]; int v : next[u])
            if (v != parent[u]) parent[v] = u, depth[v] = depth[u] + 1, order.push_back(v);
    for (int x, y; q--;) {
        scanf("%d %d", &x, &y);
        while (x != y) depth[x] > depth[y] ? x = parent[x] : y = parent[y];
        printf("%d\n", x);
    }
}
