package example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.PrepageException;
import dev.prepage.reader.PageReader;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;

/** Prepage is compiled with newer libraries than Boot's. No other test reaches its every call. */
class LinkageTest {
  private static final Pattern MANAGED =
      Pattern.compile(
          "(io/lettuce|io/netty|com/fasterxml|com/github/benmanes|org/springframework)/.*");
  private static final String ONLY_WITH_LETTUCE_7 = "ClientSettings$Lettuce7";

  private final Set<String> found = new TreeSet<>();
  private final Set<String> missing = new TreeSet<>();

  @Test
  void everyMethodThatPrepageCallsExists() throws Exception {
    for (Class<?> ofModule : List.of(PageReader.class, PrepageException.class)) {
      String path = ofModule.getProtectionDomain().getCodeSource().getLocation().toURI().getPath();
      try (var jar = new JarFile(path)) {
        for (JarEntry entry : Collections.list(jar.entries())) {
          if (entry.getName().endsWith(".class")
              && !entry.getName().contains(ONLY_WITH_LETTUCE_7)) {
            new ClassReader(jar.getInputStream(entry)).accept(new Calls(), 0);
          }
        }
      }
    }

    assertThat(missing).isEmpty();
    assertThat(found).hasSizeGreaterThan(100);
  }

  private final class Calls extends ClassVisitor {
    Calls() {
      super(SpringAsmInfo.ASM_VERSION);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String caller, String type, String generic, String[] thrown) {
      return new MethodVisitor(api) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String name, String descriptor, boolean ofInterface) {
          if (MANAGED.matcher(owner).matches()) {
            (exists(owner, name, descriptor) ? found : missing)
                .add(owner + "." + name + descriptor);
          }
        }
      };
    }
  }

  private static boolean exists(String owner, String name, String descriptor) {
    ClassLoader loader = LinkageTest.class.getClassLoader();
    try {
      Class<?> type = Class.forName(owner.replace('/', '.'), false, loader);
      MethodType wanted = MethodType.fromMethodDescriptorString(descriptor, loader);
      return Stream.<Executable[]>of(
              type.getMethods(), type.getDeclaredMethods(), type.getDeclaredConstructors())
          .flatMap(Stream::of)
          .anyMatch(
              member ->
                  List.of(member.getParameterTypes()).equals(wanted.parameterList())
                      && (member instanceof Method method
                          ? method.getName().equals(name)
                              && method.getReturnType() == wanted.returnType()
                          : name.equals("<init>")));
    } catch (ClassNotFoundException | TypeNotPresentException e) {
      return false;
    }
  }
}
