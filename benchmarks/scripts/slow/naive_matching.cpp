// Count where the second word occurs in the first, by comparing at each place.
#include <iostream>
#include <string>
int main() {
    std::string s, p;
    std::cin >> s >> p;
    int count = 0;
    for (size_t start = 0; start + p.size() <= s.size(); start++) {
        size_t same = 0;
        while (same < p.size() && s[start + same] == p[same]) same++;
        count += same == p.size();
    }
    std::cout << count << "\n";
}
