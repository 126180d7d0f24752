// Sort by a three-way quicksort whose pivot is the first value.
#include <cstdio>
#include <utility>
int a[200000];
void sort(int low, int high) {
    if (low >= high) return;
    int pivot = a[low], less = low, more = high;
    for (int i = low; i <= more;) {
        if (a[i] < pivot) std::swap(a[less++], a[i++]);
        else if (a[i] > pivot) std::swap(a[more--], a[i]);
        else i++;
    }
    sort(low, less - 1);
    sort(more + 1, high);
}
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    sort(0, n - 1);
    for (int i = 0; i < n; i++) printf("%d\n", a[i]);
}
