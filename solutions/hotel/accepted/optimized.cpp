// Bitboards: all cells take each step at once, as a shift of one bitset.
#include <bitset>
#include <iostream>
#include <string>

using Board = std::bitset<100 * 101>;

int main() {
    int n, m;
    std::cin >> n >> m;
    const int stride = m + 1;  // The dot between rows keeps a step from wrapping round the edge.
    std::string grid, row;
    while (n-- && std::cin >> row) grid += row + '.';

    auto spread = [&](const Board& cells) {
        return cells << 1 | cells >> 1 | cells << stride | cells >> stride;
    };

    // reached[k] holds the cells where the first k + 1 letters can end.
    Board reached[5];
    for (int k = 0; k < 5; k++) {
        for (size_t cell = 0; cell < grid.size(); cell++) reached[k][cell] = grid[cell] == "HOTEL"[k];
        if (k > 0) reached[k] &= spread(reached[k - 1]);
    }

    // The path is unique, so each step back from its L has just one choice.
    int path[5] = {};
    for (int k = 4; k >= 0; k--) {
        if (k < 4) reached[k] &= spread(reached[k + 1]);
        while (!reached[k][path[k]]) path[k]++;
    }
    for (int cell : path) std::cout << grid[cell + path[4] - path[0]];
    std::cout << '\n';
}
