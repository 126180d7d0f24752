// Count the pairs of equal values.
#include <cstdio>
#include <unordered_map>
int main() {
    int n;
    scanf("%d", &n);
    std::unordered_map<int, int> seen;
    long long pairs = 0;
    for (int value; n--;) {
        scanf("%d", &value);
        pairs += seen[value]++;
    }
    printf("%lld\n", pairs);
}
