// Holds each row's letters in 64-bit masks, and so loses the columns after the 64th.
#include <cstdint>
#include <iostream>
#include <string>

int n, m, rows[5], columns[5];
std::string grid[100];
uint64_t masks[26][100];

bool search(int r, int c, int depth) {
    if (r < 0 || r >= n || c < 0 || c >= 64) return false;
    if (!(masks["HOTEL"[depth] - 'A'][r] >> c & 1)) return false;
    rows[depth] = r;
    columns[depth++] = c;
    return depth == 5 || search(r, c + 1, depth) || search(r + 1, c, depth) ||
           search(r, c - 1, depth) || search(r - 1, c, depth);
}

int main() {
    std::cin >> n >> m;
    for (int r = 0; r < n; r++) {
        std::cin >> grid[r];
        uint64_t bit = 1;
        for (int c = 0; c < m; c++, bit <<= 1) masks[grid[r][c] - 'A'][r] |= bit;
    }
    for (int start = 0; start < n * m; start++) {
        if (!search(start / m, start % m, 0)) continue;
        for (int k = 0; k < 5; k++)
            std::cout << grid[rows[k] + rows[4] - rows[0]][columns[k] + columns[4] - columns[0]];
        std::cout << '\n';
        break;
    }
}
