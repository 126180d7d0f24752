// Count the distinct values in a search tree that is never rebalanced.
#include <cstdio>
int key[200001], child[200001][2], root, nodes;
int main() {
    int n;
    scanf("%d", &n);
    for (int value; n--;) {
        scanf("%d", &value);
        int* link = &root;
        while (*link && key[*link] != value) link = &child[*link][key[*link] < value];
        if (!*link) key[*link = ++nodes] = value;
    }
    printf("%d\n", nodes);
}
