// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address holder) external view returns (uint256);
}

abstract contract Owned {
    address internal owner = msg.sender;
    uint256 public setting;

    modifier onlyOwner() {
        require(msg.sender == owner, "not the owner");
        _;
    }

    function configure(uint256 value) external onlyOwner { setting = value; }

    function knows(bytes32 word) internal pure returns (bool) { return keccak256(abi.encode(word)) == 0; }
}

// Nothing is held, or by design nothing comes back.

contract Guestbook is Owned {
    mapping(address => uint256) public visits;
    function visit() external { visits[msg.sender] += 1; }
    function rescue(IERC20 token, bytes32 word) external onlyOwner {
        require(knows(word), "wrong word");
        token.transfer(owner, 1);
    }
    receive() external payable { revert("no ether"); }
}

contract Sale is Owned {
    mapping(address => uint256) public bought;
    function buy() external payable { bought[msg.sender] += msg.value; }
    function collect() external onlyOwner { payable(owner).transfer(address(this).balance); }
    function bonus(bytes32 word) external { require(knows(word), "wrong word"); bought[msg.sender] += 1; }
    function rescue(IERC20 token, bytes32 word) external onlyOwner {
        require(knows(word), "wrong word");
        token.transfer(owner, 1);
    }
}

contract Burner {
    IERC20 private token;
    constructor(IERC20 given) { token = given; }
    function burn(uint256 amount) external { token.transferFrom(msg.sender, address(0xdead), amount); }
}

contract Jar {
    receive() external payable {}
    function forward() external { payable(address(0xC0FFEE)).transfer(address(this).balance); }
}

contract Tap is Owned {
    mapping(address => bool) private served;
    receive() external payable {}
    function drip() external {
        require(!served[msg.sender], "once only");
        served[msg.sender] = true;
        payable(msg.sender).transfer(0.1 ether);
    }
    function empty() external onlyOwner { payable(owner).transfer(address(this).balance); }
}

contract Formula {
    function twice(uint256 x) external pure returns (uint256) { return 2 * x; }
}

// What goes in comes out, though the contract that users call never holds it.

contract Strategy {
    address private vault = msg.sender;
    function invest() external payable { require(msg.sender == vault, "not the vault"); }
    function pay(address to, uint256 amount) external {
        require(msg.sender == vault, "not the vault");
        (bool ok,) = to.call{value: amount}("");
        require(ok);
    }
}

contract Passing {
    Strategy public strategy = new Strategy();
    mapping(address => uint256) public held;
    function deposit() external payable {
        held[msg.sender] += msg.value;
        strategy.invest{value: msg.value}();
    }
    function withdraw() external {
        uint256 amount = held[msg.sender];
        held[msg.sender] = 0;
        strategy.pay(msg.sender, amount);
    }
}

// Assets are meant to come back, and the search can't find how. The names mislead on purpose.

contract NoWayIn is Owned {
    IERC20 private token;
    mapping(address => uint256) private held;
    constructor(IERC20 given) { token = given; }
    function donate(uint256 amount, bytes32 word) external {
        require(knows(word), "wrong word");
        held[msg.sender] += amount;
        token.transferFrom(msg.sender, address(this), amount);
    }
}

contract NoWayOut is Owned {
    mapping(address => uint256) private held;
    function buy() external payable { held[msg.sender] += msg.value; }
    function collect() external onlyOwner { payable(owner).transfer(address(this).balance); }
    function burn(bytes32 word) external {
        require(knows(word), "wrong word");
        uint256 amount = held[msg.sender];
        held[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

contract PaysNothing is Owned {
    mapping(address => uint256) private held;
    mapping(address => uint256) private due;
    function put() external payable { held[msg.sender] += msg.value; }
    function ripen(bytes32 word) external {
        require(knows(word), "wrong word");
        (due[msg.sender], held[msg.sender]) = (due[msg.sender] + held[msg.sender], 0);
    }
    function take() external {
        uint256 amount = due[msg.sender];
        due[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

contract Arbitrated is Owned {
    mapping(address => uint256) private held;
    function put() external payable { held[msg.sender] += msg.value; }
    function release(address to, bytes32 word) external onlyOwner {
        require(knows(word), "wrong word");
        uint256 amount = held[to];
        held[to] = 0;
        payable(to).transfer(amount);
    }
}

contract PassingForGood is Owned {
    Strategy public strategy = new Strategy();
    mapping(address => uint256) private held;
    function put() external payable {
        held[msg.sender] += msg.value;
        strategy.invest{value: msg.value}();
    }
    function take(bytes32 word) external {
        require(knows(word), "wrong word");
        uint256 amount = held[msg.sender];
        held[msg.sender] = 0;
        strategy.pay(msg.sender, amount);
    }
}

contract Unlisted {
    uint256 private count;
    function bump(bytes32 word) external { require(keccak256(abi.encode(word)) == 0, "wrong word"); count += 1; }
}
