// Marks the path with '#' and returns without restoring it, though the name may cross the path.
#include <iostream>
#include <string>
#include <vector>

const int DR[] = {0, 1, 0, -1}, DC[] = {1, 0, -1, 0};
int n, m, moves[4];
std::vector<std::string> grid;

bool search(int r, int c, int depth) {
    if (r < 0 || r >= n || c < 0 || c >= m || grid[r][c] != "HOTEL"[depth]) return false;
    if (depth == 4) {
        std::cout << 'L';
        for (int d : moves) std::cout << grid[r += DR[d]][c += DC[d]];
        std::cout << '\n';
        return true;
    }
    grid[r][c] = '#';
    for (int d = 0; d < 4; d++) {
        moves[depth] = d;
        if (search(r + DR[d], c + DC[d], depth + 1)) return true;
    }
    grid[r][c] = "HOTEL"[depth];
    return false;
}

int main() {
    std::cin >> n >> m;
    grid.resize(n);
    for (auto& row : grid) std::cin >> row;
    for (int start = 0; start < n * m; start++)
        if (search(start / m, start % m, 0)) break;
}
