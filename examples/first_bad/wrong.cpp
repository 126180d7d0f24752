// A textbook search, which forgets that the last commit is known to be bad.
#include <iostream>
#include <string>

int main() {
    int low = 1, high;
    std::cin >> high;
    int first_bad = high;
    while (low <= high && first_bad > 1) {
        int middle = (low + high) / 2;
        std::cout << "? " << middle << std::endl;
        std::string reply;
        if (!(std::cin >> reply)) return 0;
        if (reply == "bad") first_bad = middle, high = middle - 1;
        else low = middle + 1;
    }
    std::cout << "! " << first_bad << std::endl;
}
