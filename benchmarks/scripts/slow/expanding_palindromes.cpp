// Count the palindromes in a word, by growing one from each centre.
#include <iostream>
#include <string>
int main() {
    std::string s;
    std::cin >> s;
    long long count = 0;
    for (int centre = 0, n = s.size(); centre < 2 * n; centre++)
        for (int l = centre / 2, r = (centre + 1) / 2; l >= 0 && r < n && s[l] == s[r]; l--, r++)
            count++;
    std::cout << count << "\n";
}
