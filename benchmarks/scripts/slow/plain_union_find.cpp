// Join two groups (1) or ask whether two people share one (2), with neither heuristic.
#include <cstdio>
int parent[200001];
int find(int v) {
    while (parent[v]) v = parent[v];
    return v;
}
int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int type, u, v; q--;) {
        scanf("%d %d %d", &type, &u, &v);
        u = find(u), v = find(v);
        if (type == 2) puts(u == v ? "yes" : "no");
        else if (u != v) parent[u] = v;
    }
}
