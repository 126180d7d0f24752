// Does any value come twice?
import java.io.PrintWriter;
import java.util.*;

public class Main {
    static Set<Integer> seen = new HashSet<>();

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        for (int i = 0; i < n; i++) seen.add(in.nextInt());
        PrintWriter out = new PrintWriter(System.out);
        out.println(seen.size() < n ? "Yes" : "No");
        out.close();
        System.exit(0);
    }
}
