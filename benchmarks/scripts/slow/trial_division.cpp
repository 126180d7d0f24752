// Count the primes, by trying divisors until one is found.
#include <cstdio>
int main() {
    int n, primes = 0;
    scanf("%d", &n);
    for (int value; n--;) {
        scanf("%d", &value);
        int divisor = 2;
        while (divisor * divisor <= value && value % divisor) divisor++;
        primes += divisor * divisor > value;
    }
    printf("%d\n", primes);
}
