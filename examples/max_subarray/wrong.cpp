// The mistake: it starts a new run at any negative number, not when the sum turns negative.
#include <algorithm>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long best = -1e18, run = 0;
    for (int i = 0; i < n; i++) {
        long long value;
        std::cin >> value;
        run += value;
        best = std::max(best, run);
        if (value < 0) run = 0;
    }
    std::cout << best << "\n";
}
