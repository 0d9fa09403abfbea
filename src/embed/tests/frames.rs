//! A frame too large for the inner loop's window must work as a small one does.

use crate::embed::Interpreter;

#[test]
fn code_does_the_same_however_many_variables_come_before_it() {
    let work = "
        let [total, seven, xs] = [0, 7, [1, 2.5, [3]]]
        for i in 1..4 { if i % 2 == 0 { continue }; total += 10 - i }
        for x in xs { if x in [1, 2.5] { total = 2.0 * total + x } }
        let goes_on = true
        while goes_on { total -= seven; goes_on = total > 20.5; calls += 1 }
        let add = fn(n) { n + seven + total }
        let len = 4
        xs[1] = -total
        return [add(twice(len)), xs, len(xs) + len, calls]";
    for before in [0, 300].into_iter().chain(235..=258) {
        let lets: String = (0..before).map(|n| format!("let v{n} = [{n}]\n")).collect();
        let script =
            format!("let calls = 0\nfn twice(n) {{ 2 * n }}\nfn f() {{ {lets}{work} }}\nf()");
        let printed = Interpreter::new().run(&script).unwrap();
        assert_eq!(printed, "[34.5, [-19.5, 2.5, [3]], 7, 7]\n", "{before} variables");
    }
}
