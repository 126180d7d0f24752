// A binary search that does not step past a good commit, and so sometimes asks once too often.
#include <iostream>
#include <string>

int main() {
    int low = 1, high;
    std::cin >> high;
    while (low < high) {
        int middle = (low + high) / 2;
        std::cout << "? " << middle << std::endl;
        std::string reply;
        if (!(std::cin >> reply)) return 0;
        if (reply == "bad") high = middle;
        else low = middle == low ? high : middle;
    }
    std::cout << "! " << low << std::endl;
}
