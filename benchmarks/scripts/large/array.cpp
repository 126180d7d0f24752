// Does any value come twice? The wrong version compares only neighbours.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> a(n);
    for (int &value : a) scanf("%d", &value);
#ifndef WRONG
    std::sort(a.begin(), a.end());
#endif
    puts(std::adjacent_find(a.begin(), a.end()) == a.end() ? "No" : "Yes");
}
