import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.tools.*;

/** Prints the outline of a Java source, as parser_protocol.h describes. */
public class JavaOutline {
  static final String[] OPERATORS = ("MULTIPLY * DIVIDE / REMAINDER % PLUS + MINUS - LEFT_SHIFT << "
      + "RIGHT_SHIFT >> UNSIGNED_RIGHT_SHIFT >>> LESS_THAN < GREATER_THAN > LESS_THAN_EQUAL <= "
      + "GREATER_THAN_EQUAL >= EQUAL_TO == NOT_EQUAL_TO != AND & XOR ^ OR | CONDITIONAL_AND && "
      + "CONDITIONAL_OR || UNARY_PLUS + UNARY_MINUS - BITWISE_COMPLEMENT ~ LOGICAL_COMPLEMENT ! "
      + "PREFIX_INCREMENT ++ POSTFIX_INCREMENT ++ PREFIX_DECREMENT -- POSTFIX_DECREMENT -- "
      + "SWITCH switch CASE case TRY try THROW throw LABELED_STATEMENT label EMPTY_STATEMENT pass")
                                        .split(" ");
  static Trees trees;
  static CompilationUnitTree unit;
  static String source;
  /** javac counts UTF-16 units. */
  static int[] byteOffsets;
  static final Map<Element, Integer> keys = new HashMap<>();

  static class Item {
    String kind, flags = "", type = "", key = "", value = "", text = "";
    int begin, end;
    final List<Item> children = new ArrayList<>();

    Item(String kind, int begin, int end) {
      this.kind = kind;
      this.begin = begin;
      this.end = end;
    }

    Item as(String kind, Object text, Item... parts) {
      this.kind = kind;
      this.text = text.toString();
      children.addAll(Arrays.asList(parts));
      return this;
    }

    void print(int depth, StringBuilder out) {
      out.append(String.join("\t", String.valueOf(depth), kind, String.valueOf(byteOffsets[begin]),
                     String.valueOf(byteOffsets[end]), flags, type, key, value,
                     text.replace('\t', ' ').replace('\n', ' ')))
          .append('\n');
      for (Item child : children) child.print(depth + 1, out);
    }
  }

  static int beginOf(Tree tree) {
    return (int) trees.getSourcePositions().getStartPosition(unit, tree);
  }
  static int endOf(Tree tree) {
    return (int) trees.getSourcePositions().getEndPosition(unit, tree);
  }

  static String spelled(Tree tree) {
    String name = tree.getKind().name();
    int at = Arrays.asList(OPERATORS).indexOf(name.replace("_ASSIGNMENT", ""));
    return at < 0                      ? ""
        : name.endsWith("_ASSIGNMENT") ? OPERATORS[at + 1].concat("=")
                                       : OPERATORS[at + 1];
  }

  static String typeName(TypeMirror type) {
    StringBuilder sizes = new StringBuilder();
    for (; type instanceof ArrayType; type = ((ArrayType) type).getComponentType())
      sizes.append(":0");
    String kind = "Unknown", record = "";
    switch (type == null ? TypeKind.NONE : type.getKind()) {
      case INT:
      case LONG:
      case SHORT:
      case BYTE:
        kind = "Integer";
        break;
      case BOOLEAN:
        kind = "Bool";
        break;
      case CHAR:
        kind = "Char";
        break;
      case FLOAT:
      case DOUBLE:
        kind = "Real";
        break;
      case VOID:
        kind = "Void";
        break;
      case DECLARED:
        kind = "Record";
        record = ((DeclaredType) type).asElement().getSimpleName().toString();
        break;
      default:
    }
    if (record.equals("String"))
      return sizes.insert(0, "Array::Char:0").toString();
    return sizes.length() == 0 ? String.join(":", kind, record)
                               : String.join(":", "Array", record, kind).concat(sizes.toString());
  }

  static String valueOf(Object constant) {
    if (constant instanceof Boolean)
      return (Boolean) constant ? "1" : "0";
    if (constant instanceof Character)
      return String.valueOf((int) (Character) constant);
    return constant instanceof Integer || constant instanceof Long ? constant.toString() : "";
  }

  static Item convert(TreePath above, Tree tree) {
    while (tree instanceof ParenthesizedTree) tree = ((ParenthesizedTree) tree).getExpression();
    if (tree == null)
      return new Item("Empty", beginOf(above.getLeaf()), beginOf(above.getLeaf()));
    TreePath path = new TreePath(above, tree);
    Item item = new Item("", beginOf(tree), endOf(tree));
    Element element = tree instanceof LambdaExpressionTree ? null : trees.getElement(path);
    if (element instanceof VariableElement || element instanceof ExecutableElement) {
      keys.putIfAbsent(element, keys.size());
      item.key = keys.get(element).toString();
      if (element instanceof VariableElement)
        item.value = valueOf(((VariableElement) element).getConstantValue());
    }
    if (tree instanceof ExpressionTree) {
      TypeMirror type = trees.getTypeMirror(path);
      item.type = typeName(type);
      expression(path, tree, item);
      takeAsSymbol(item);
      if (type != null && type.getKind() == TypeKind.INT)
        item.flags = item.flags.concat("i");
      if (type != null && (type.getKind() == TypeKind.SHORT || type.getKind() == TypeKind.BYTE))
        item.flags = item.flags.concat("n");
      return item;
    }
    return declaration(path, tree, element, item) ? item : statement(path, tree, item);
  }

  /** Joins the variables of `int a, b;` into one Declaration, and drops what javac made up. */
  static Item addAll(Item item, TreePath path, List<? extends Tree> parts, boolean groups) {
    Item group = null;
    for (Tree part : parts) {
      if (endOf(part) < 0)
        continue;
      Item child = convert(path, part);
      if (groups && part instanceof VariableTree) {
        if (group == null || group.begin != beginOf(part))
          item.children.add(group = new Item("Declaration", beginOf(part), 0));
        group.children.add(child);
        group.end = endOf(part);
      } else {
        item.children.add(child);
      }
    }
    return item;
  }

  static boolean declaration(TreePath path, Tree tree, Element element, Item item) {
    if (tree instanceof VariableTree) {
      VariableTree variable = (VariableTree) tree;
      item.as("Declarator", variable.getName(), convert(path, variable.getInitializer()));
      item.type = typeName(element.asType());
      if (",;".indexOf(source.charAt(item.end - 1)) >= 0)
        item.end--;
      Item first = item.children.get(0);
      int limit = first.kind.equals("Empty") ? item.end : first.begin;
      item.begin = Math.max(item.begin, source.lastIndexOf(item.text, limit - item.text.length()));
      if (first.kind.equals("Empty"))
        first.begin = first.end = item.end;
      Set<Modifier> modifiers = element.getModifiers();
      item.flags = element.getKind() == ElementKind.PARAMETER ? "P"
          : !element.getKind().isField()                      ? "L"
          : modifiers.contains(Modifier.STATIC)               ? "G"
                                                              : "F";
      if (modifiers.contains(Modifier.FINAL))
        item.flags = item.flags.concat(item.value.isEmpty() ? "k" : "kc");
    } else if (tree instanceof MethodTree) {
      MethodTree method = (MethodTree) tree;
      if (method.getBody() == null)
        return false;
      addAll(item.as("Function", method.getName()), path, method.getParameters(), false);
      item.children.add(convert(path, method.getBody()));
      item.type = typeName(((ExecutableElement) element).getReturnType());
      item.flags = "s";
    } else if (tree instanceof ClassTree) {
      addAll(item.as("Class", ((ClassTree) tree).getSimpleName()), path,
          ((ClassTree) tree).getMembers(), true)
          .flags = "s";
    }
    return !item.kind.isEmpty();
  }

  /** The start or the step of a `for`, which are lists of statements to javac. */
  static Item loopPart(TreePath path, List<? extends StatementTree> parts) {
    Item all = null;
    for (Item part : addAll(new Item("", 0, 0), path, parts, true).children) {
      if (part.kind.equals("ExpressionStatement"))
        part = part.children.get(0);
      all = all == null ? part : new Item("", all.begin, part.end).as("Binary", ",", all, part);
    }
    return all == null ? convert(path, null) : all;
  }

  static Item statement(TreePath path, Tree tree, Item item) {
    Item none = convert(path, null);
    item.flags = "s";
    if (tree instanceof BlockTree t)
      return addAll(item.as("Block", ""), path, t.getStatements(), true);
    if (tree instanceof ForLoopTree t)
      return item.as("Loop", "for", loopPart(path, t.getInitializer()),
          convert(path, t.getCondition()), loopPart(path, t.getUpdate()),
          convert(path, t.getStatement()));
    if (tree instanceof EnhancedForLoopTree t)
      return item.as("Loop", "each", convert(path, t.getVariable()),
          convert(path, t.getExpression()), none, convert(path, t.getStatement()));
    if (tree instanceof WhileLoopTree t)
      return item.as("Loop", "while", none, convert(path, t.getCondition()), none,
          convert(path, t.getStatement()));
    if (tree instanceof DoWhileLoopTree t)
      return item.as("Loop", "do", none, convert(path, t.getCondition()), none,
          convert(path, t.getStatement()));
    if (tree instanceof IfTree t)
      return item.as("If", "", convert(path, t.getCondition()), convert(path, t.getThenStatement()),
          convert(path, t.getElseStatement()));
    if (tree instanceof ReturnTree t)
      return item.as("Return", "", convert(path, t.getExpression()));
    if (tree instanceof ExpressionStatementTree t)
      return item.as("ExpressionStatement", "", convert(path, t.getExpression()));
    if (tree instanceof BreakTree)
      return item.as("Break", "");
    if (tree instanceof ContinueTree)
      return item.as("Continue", "");
    addAll(item.as("OtherStatement", spelled(tree)), path, partsOf(tree), false);
    if (tree instanceof CaseTree t) {
      for (int i = 0; i < t.getExpressions().size(); i++) item.children.get(i).flags = "c";
    }
    return item;
  }

  static List<Tree> partsOf(Tree tree) {
    List<Tree> parts = new ArrayList<>();
    tree.accept(new TreeScanner<Void, Void>() {
      @Override
      public Void scan(Tree part, Void unused) {
        if (part instanceof ExpressionTree || part instanceof StatementTree
            || part instanceof CaseTree || part instanceof CatchTree)
          parts.add(part);
        return null;
      }
    }, null);
    return parts;
  }

  static Item call(TreePath path, MethodInvocationTree call, Item item) {
    Tree method = call.getMethodSelect();
    if (method instanceof MemberSelectTree t)
      item.as("Call", t.getIdentifier(), convert(path, t.getExpression()));
    else
      item.as("Call", method, convert(path, null));
    if (item.text.equals("charAt") && item.children.get(0).type.startsWith("Array"))
      item.as("Index", "");
    return addAll(item, path, call.getArguments(), false);
  }

  // A string in a table of two dimensions stands for one symbol, as in a grid of characters.
  static void takeAsSymbol(Item item) {
    if (item.children.isEmpty())
      return;
    Item first = item.children.get(0);
    boolean isCell = item.kind.equals("Index") && first.kind.equals("Index");
    boolean setsCell = item.kind.equals("Assignment") && first.type.equals("Char:");
    if (item.type.equals("Array::Char:0") && (isCell || setsCell))
      item.type = "Char:";
    if (item.kind.equals("Call") && item.text.equals("equals") && first.type.equals("Char:")) {
      item.kind = "Binary";
      item.text = "==";
    }
    for (Item part : item.children) {
      if (first.type.equals("Char:") && part.kind.equals("Text") && part.text.length() == 1)
        part.value = String.valueOf((int) part.text.charAt(0));
    }
  }

  static Item expression(TreePath path, Tree tree, Item item) {
    if (tree instanceof IdentifierTree t)
      return item.as("Name", t.getName());
    if (tree instanceof MemberSelectTree t)
      return item.as("Member", t.getIdentifier(), convert(path, t.getExpression()));
    if (tree instanceof ArrayAccessTree t)
      return item.as("Index", "", convert(path, t.getExpression()), convert(path, t.getIndex()));
    if (tree instanceof BinaryTree t)
      return item.as("Binary", spelled(t), convert(path, t.getLeftOperand()),
          convert(path, t.getRightOperand()));
    if (tree instanceof AssignmentTree t)
      return item.as(
          "Assignment", "=", convert(path, t.getVariable()), convert(path, t.getExpression()));
    if (tree instanceof CompoundAssignmentTree t)
      return item.as("Assignment", spelled(t), convert(path, t.getVariable()),
          convert(path, t.getExpression()));
    if (tree instanceof ConditionalExpressionTree t)
      return item.as("Conditional", "", convert(path, t.getCondition()),
          convert(path, t.getTrueExpression()), convert(path, t.getFalseExpression()));
    if (tree instanceof TypeCastTree t)
      return item.as("Cast", "", convert(path, t.getExpression()));
    if (tree instanceof MethodInvocationTree t)
      return call(path, t, item);
    if (tree instanceof UnaryTree t) {
      item.flags = t.getKind().name().startsWith("POSTFIX") ? "p" : "";
      return item.as("Unary", spelled(t), convert(path, t.getExpression()));
    }
    if (tree instanceof LiteralTree t && t.getValue() != null) {
      item.value = valueOf(t.getValue());
      return t.getValue() instanceof String ? item.as("Text", t.getValue()) : item.as("Number", "");
    }
    if (tree instanceof NewArrayTree t) {
      if (t.getInitializers() != null)
        return addAll(item.as("List", ""), path, t.getInitializers(), false);
      return addAll(item.as("Call", "new[]", convert(path, null)), path, t.getDimensions(), false);
    }
    if (tree instanceof NewClassTree t) {
      addAll(
          item.as("Call", t.getIdentifier(), convert(path, null)), path, t.getArguments(), false);
      return t.getClassBody() == null ? item
                                      : item.as("Other", "", convert(path, t.getClassBody()));
    }
    if (tree instanceof LambdaExpressionTree t) {
      addAll(item.as("Function", ""), path, t.getParameters(), false)
          .children.add(convert(path, t.getBody()));
      item.flags = "s";
      item.type = "";
      return item;
    }
    return addAll(item.as("Other", ""), path, partsOf(tree), false);
  }

  public static void main(String[] arguments) throws Exception {
    source = Files.readString(Path.of(arguments[0]));
    byteOffsets = new int[source.length() + 1];
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      byteOffsets[i + 1] = byteOffsets[i]
          + (c < 0x80                                     ? 1
                  : c < 0x800 || Character.isSurrogate(c) ? 2
                                                          : 3);
    }
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
    JavacTask task = (JavacTask) compiler.getTask(null, null, messages,
        List.of("-proc:none", "-XDallowStringFolding=false"), null,
        compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)
            .getJavaFileObjects(arguments[0]));
    trees = Trees.instance(task);
    unit = task.parse().iterator().next();
    task.analyze();
    for (Diagnostic<?> message : messages.getDiagnostics()) {
      if (message.getKind() == Diagnostic.Kind.ERROR)
        System.exit(1);
    }
    StringBuilder out = new StringBuilder();
    addAll(new Item("File", 0, source.length()), new TreePath(unit), unit.getTypeDecls(), false)
        .print(0, out);
    System.out.write(out.toString().getBytes(StandardCharsets.UTF_8));
    System.out.flush();
  }
}
