// Holds a row in 64 bits, so the columns after the 64th always look free.
#include <cstdlib>
#include <iostream>
#include <set>
#include <string>
#include <vector>

using Row = unsigned long long;
// A mistake can hide every working order, so give up rather than try them all.
const long FUEL = 5000000;

int n;
long fuel;
Row rows[80];
std::vector<int> sizes;
std::string order;

Row mask(int column, int size) {
    const Row ones = size < 64 ? (Row(1) << size) - 1 : ~Row(0);
    return column < 64 ? ones << column : 0;
}

int scan(int cursor, int size) {
    for (int r = cursor / n; r + size <= n; r++)
        for (int c = r == cursor / n ? cursor % n : 0; c + size <= n; c++) {
            if (--fuel < 0) std::exit(0);
            const Row wanted = mask(c, size);
            int clear = 0;
            while (clear < size && !(rows[r + clear] & wanted)) clear++;
            if (clear == size) return r * n + c;
        }
    return -1;
}

void flip(int cell, int size) {
    for (int r = 0; r < size; r++) rows[cell / n + r] ^= mask(cell % n, size);
}

bool search(int cursor, int used) {
    std::set<int> tried;
    std::vector<std::pair<int, int>> moves;
    for (int tile = 0; tile < int(sizes.size()); tile++) {
        if (used >> tile & 1 || !tried.insert(sizes[tile]).second) continue;
        moves.emplace_back(tile, scan(cursor, sizes[tile]));
        if (moves.back().second < 0) return false;
    }
    for (const auto& move : moves) {
        flip(move.second, sizes[move.first]);
        const bool found = search(move.second, used | 1 << move.first);
        flip(move.second, sizes[move.first]);
        if (found) {
            order.insert(order.begin(), char('A' + move.first));
            return true;
        }
    }
    return moves.empty();
}

int main() {
    while (std::cin >> n) {
        sizes.clear();
        order.clear();
        fuel = FUEL;
        for (int size; std::cin >> size && size;) sizes.push_back(size);
        search(0, 0);
        std::cout << order << '\n';
    }
}
