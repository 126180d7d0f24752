// Do two walls touch, by a side or a corner? The wrong version forgets one diagonal.
#include <iostream>
#include <string>
#include <vector>

int main() {
    int h, w;
    std::cin >> h >> w;
    std::vector<std::string> rows(h);
    for (auto &row : rows) std::cin >> row;
    auto wall = [&](int r, int c) { return r < h && 0 <= c && c < w && rows[r][c] == '#'; };
    bool touch = false;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            touch |= wall(r, c) && (wall(r, c + 1) || wall(r + 1, c) || wall(r + 1, c + 1));
#ifndef WRONG
            touch |= wall(r, c) && wall(r + 1, c - 1);
#endif
        }
    std::cout << (touch ? "Yes\n" : "No\n");
}
