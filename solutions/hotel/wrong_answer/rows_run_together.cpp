// Keeps the grid in one string, so a step right from a row's end lands in the next row.
#include <iostream>
#include <string>

int n, m, path[5];
std::string grid;

bool inside(int cell) { return 0 <= cell && cell < n * m; }

bool search(int cell, int depth) {
    if (!inside(cell) || grid[cell] != "HOTEL"[depth]) return false;
    path[depth] = cell;
    if (depth == 4) return true;
    for (int step : {1, m, -1, -m})
        if (search(cell + step, depth + 1)) return true;
    return false;
}

int main() {
    std::cin >> n >> m;
    for (std::string row; std::cin >> row;) grid += row;
    for (int start = 0; start < n * m; start++)
        if (search(start, 0)) break;
    for (int cell : path)
        if (inside(cell += path[4] - path[0])) std::cout << grid[cell];
    std::cout << '\n';
}
