// The greatest degree in a tree. The wrong version has room for four neighbours.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n, most = 0;
    scanf("%d", &n);
    std::vector<int> degree(n + 1);
    for (int end; scanf("%d", &end) == 1;) most = std::max(most, ++degree[end]);
#ifdef WRONG
    most = std::min(most, 4);
#endif
    printf("%d\n", most);
}
