// Searches over column heights, with a bound on dead area and a memory of failed states.
// Cells behind the cursor count as covered, so the heights say where the cursor is too.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <string>
#include <unordered_set>
#include <vector>

using Heights = std::string;
const size_t MOST_REMEMBERED = 500000;  // Bounds the memory on a case that is too hard.

int n;
std::vector<int> sizes;
std::string order;
std::unordered_set<std::string> failed;

// Places a tile, or returns false if it fits nowhere.
bool drop(Heights& heights, int size) {
    for (int row = *std::min_element(heights.begin(), heights.end()); row + size <= n; row++) {
        for (int column = 0, run = 0; column < n; column++) {
            run = heights[column] <= row ? run + 1 : 0;
            if (run < size) continue;
            for (int c = 0; c < n; c++) {
                int least = c > column ? row : c > column - size ? row + size : row + 1;
                heights[c] = std::max<int>(heights[c], least);
            }
            return true;
        }
    }
    return false;
}

bool search(const Heights& heights, int used, int area) {
    if (order.size() == sizes.size()) return true;
    if (std::accumulate(heights.begin(), heights.end(), area) > n * n) return false;
    // Equal tiles are used in name order, so equal sets of sizes have equal masks.
    const std::string state = heights + std::to_string(used);
    if (failed.count(state)) return false;

    std::vector<std::pair<int, Heights>> moves;
    bool tried[81] = {};
    for (int tile = 0; tile < int(sizes.size()); tile++) {
        if (used >> tile & 1 || tried[sizes[tile]]) continue;
        tried[sizes[tile]] = true;
        moves.emplace_back(tile, heights);
        if (!drop(moves.back().second, sizes[tile])) return false;
    }
    for (const auto& move : moves) {
        const int tile = move.first;
        order += char('A' + tile);
        if (search(move.second, used | 1 << tile, area - sizes[tile] * sizes[tile])) return true;
        order.pop_back();
    }
    if (failed.size() == MOST_REMEMBERED) failed.clear();
    failed.insert(state);
    return false;
}

int main() {
    while (std::cin >> n) {
        sizes.clear();
        order.clear();
        failed.clear();
        for (int size; std::cin >> size && size;) sizes.push_back(size);
        search(Heights(n, 0), 0, std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0));
        std::cout << order << '\n';
    }
}
