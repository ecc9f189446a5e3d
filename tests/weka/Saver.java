import java.io.*;
import java.nio.file.*;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.clusterers.*;
import weka.core.*;

/**
 * Runs many jobs in one start of Weka, through its public interface. A job is a line of words
 * parted by tabs: the file for the output, a verb and its arguments. It stops after a job that
 * takes too long.
 */
public class Saver {
  static final int SECONDS = 45;

  public static void main(String[] args) throws Exception {
    for (String line : Files.readAllLines(Paths.get(args[0]))) {
      String[] words = line.split("\t", -1);
      try (PrintStream out = new PrintStream(words[0], "UTF-8")) {
        System.setOut(out);
        Thread job = new Thread(() -> attempt(words));
        job.start();
        job.join(SECONDS * 1000);
        if (job.isAlive()) {
          out.println("Weka exception: it takes too long");
          break;
        }
      }
    }
    System.exit(0);
  }

  static void attempt(String[] words) {
    try {
      run(words[1], words[2], java.util.Arrays.copyOfRange(words, 3, words.length));
    } catch (Exception | Error error) {
      System.out.println("Weka exception: " + error);
    }
  }

  static void run(String verb, String first, String[] rest) throws Exception {
    if (verb.equals("command") && first.startsWith("weka.clusterers.")) {
      Clusterer clusterer = AbstractClusterer.forName(first, null);
      System.out.println(ClusterEvaluation.evaluateClusterer(clusterer, rest));
    } else if (verb.equals("command")) {
      System.out.println(Evaluation.evaluateModel(first, rest));
    } else {
      Object model = SerializationHelper.read(open(first));
      if (verb.equals("bare")) {
        SerializationHelper.write(rest[0], model);
      } else {
        apply(model, new Instances(new FileReader(rest[0])), Integer.parseInt(rest[1]) - 1);
      }
    }
  }

  static InputStream open(String path) throws IOException {
    InputStream stream = new FileInputStream(path);
    return path.endsWith(".gz") ? new java.util.zip.GZIPInputStream(stream) : stream;
  }

  /** The model's text and then, for each row, its distribution in every digit. */
  static void apply(Object model, Instances data, int classIndex) throws Exception {
    StringBuilder text = new StringBuilder("@model\n" + model + "\n@distributions\n");
    data.setClassIndex(model instanceof Clusterer ? -1 : classIndex);
    for (int i = 0; i < data.numInstances(); i++) {
      Instance row = (Instance) data.instance(i).copy();
      double[] shares;
      if (model instanceof Clusterer) {
        shares = ((Clusterer) model).distributionForInstance(row);
      } else {
        row.setClassMissing();
        shares = ((Classifier) model).distributionForInstance(row);
      }
      for (double share : shares) {
        text.append(share + " ");
      }
      text.append("\n");
    }
    // Printed last, since some schemes print as they predict.
    System.out.print(text);
  }
}
