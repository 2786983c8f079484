// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface Coin {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Purse {
    address internal owner = msg.sender;

    constructor() payable {}

    function speaker() internal view virtual returns (address) {
        return tx.origin;
    }

    function pay(address payable to, uint256 amount) external {
        require(speaker() == owner);
        to.transfer(amount);
    }
}

contract SoundPurse is Purse {
    constructor() payable {}

    function speaker() internal view override returns (address) {
        require(tx.origin == msg.sender);
        return msg.sender;
    }
}

abstract contract House {
    address private owner = msg.sender;

    function close() external {
        require(msg.sender == owner);
        payable(owner).transfer(address(this).balance);
    }

    function heads() internal view returns (bool) {
        return uint256(keccak256(abi.encode(block.timestamp, blockhash(block.number - 1)))) % 2 == 0;
    }
}

contract Toss is House {
    constructor() payable {}

    function toss() public payable virtual {
        require(msg.value <= 5 ether);
        if (heads()) payable(msg.sender).transfer(msg.value * 19 / 10);
    }
}

contract SoundToss is Toss {
    constructor() payable {}

    function toss() public payable override {
        require(msg.sender == tx.origin);
        super.toss();
    }
}

/// Hands out a gift once to whoever pays its fee.
contract Welcome is House {
    mapping(address => bool) private greeted;

    constructor() payable {}

    function greet() external payable {
        require(msg.value == 1 ether);
        if (!greeted[msg.sender]) payable(msg.sender).transfer(40 ether);
        greeted[msg.sender] = true;
    }
}

contract Throne {
    address payable internal holder;
    uint256 public price;

    function claim() external payable {
        require(msg.value > price);
        if (holder != address(0)) repay();
        (holder, price) = (payable(msg.sender), msg.value);
    }

    function repay() internal virtual {
        holder.transfer(price);
    }
}

contract SoundThrone is Throne {
    mapping(address => uint256) public owed;

    function repay() internal override {
        if (!holder.send(price)) owed[holder] += price;
    }

    function collect() external {
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

contract Ledger {
    struct Line {
        address owner;
        uint256 amount;
        uint256 reads;
    }

    Line[] private lines;

    function add() external payable {
        lines.push(Line(msg.sender, msg.value, 0));
    }

    function leave() external {
        uint256 total;
        for (uint256 i; i < lines.length; i++) {
            lines[i].reads++;
            if (lines[i].owner != msg.sender) continue;
            total += lines[i].amount;
            lines[i].amount = 0;
        }
        payable(msg.sender).transfer(total);
    }
}

abstract contract Accounts {
    mapping(address => uint256) public funds;

    function deposit() external payable {
        funds[msg.sender] += msg.value;
    }

    function withdraw(uint256 amount) external virtual {
        funds[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }
}

contract Careless is Accounts {
    function withdraw(uint256 amount) external override {
        funds[msg.sender] -= amount;
        bool sent = payable(msg.sender).send(amount); // goes on regardless
        sent;
    }
}

contract Mindful is Accounts {
    function withdraw(uint256 amount) external override {
        funds[msg.sender] -= amount;
        if (!payable(msg.sender).send(amount)) funds[msg.sender] += amount;
    }
}

contract Orders is Accounts {
    function redeem(address from, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 order = keccak256(abi.encodePacked(address(this), msg.sender, amount, serial(from)));
        require(ecrecover(keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", order)), v, r, s) == from);
        funds[from] -= amount;
        payable(msg.sender).transfer(amount);
    }

    function serial(address) internal virtual returns (uint256) {
        return 0;
    }
}

contract SoundOrders is Orders {
    mapping(address => uint256) private serials;

    function serial(address from) internal override returns (uint256) {
        return serials[from]++;
    }
}

contract Riddle {
    bytes32 private lock;

    function pose(bytes32 hashed) external payable {
        require(lock == 0 && msg.value > 0);
        lock = hashed;
    }

    function answer(string calldata word) external {
        require(keccak256(bytes(word)) == lock);
        payable(msg.sender).transfer(address(this).balance);
    }
}

contract Locker {
    mapping(Coin => mapping(address => uint256)) public held;

    function put(Coin token, uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        held[token][msg.sender] += amount;
    }

    function take(Coin token, uint256 amount) external {
        held[token][msg.sender] -= amount;
        require(token.transfer(msg.sender, amount));
    }
}

contract Trusting {
    Coin private token;
    mapping(address => uint256) public held;

    constructor(Coin token_) {
        token = token_;
    }

    function put(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        held[msg.sender] += amount;
    }

    function take(uint256 amount) external {
        held[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount));
    }
}

contract Swap {
    Coin private token;
    address private owner = msg.sender;
    uint256 private stock;

    constructor(Coin token_) {
        token = token_;
    }

    function open(uint256 amount) external payable {
        require(msg.sender == owner && stock == 0 && token.transferFrom(owner, address(this), amount));
        stock = amount;
    }

    function buy() external payable {
        uint256 bought = stock * msg.value / address(this).balance;
        stock -= bought;
        require(token.transfer(msg.sender, bought));
    }

    function sell(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        stock += amount;
        payable(msg.sender).transfer(address(this).balance * amount / stock);
    }
}

interface Feed {
    function latestAnswer() external view returns (int256);
}

contract Kiosk {
    Coin private token;
    address private owner = msg.sender;
    uint256 private price;

    constructor(Coin token_, Feed feed) {
        token = token_;
        price = uint256(feed.latestAnswer());
    }

    function buy() external payable {
        require(token.transfer(msg.sender, msg.value * 1e8 / price));
    }

    function close(uint256 amount) external {
        require(msg.sender == owner && token.transfer(owner, amount));
        payable(owner).transfer(address(this).balance);
    }
}

/// Tips belong to the owner, who may also pass his own ether on.
contract TipJar {
    address immutable owner = msg.sender;

    function tip() external payable {}

    function collect() external {
        require(msg.sender == owner);
        payable(owner).transfer(address(this).balance);
    }

    function pass(address to) external payable returns (bool sent) {
        require(msg.sender == owner);
        (sent,) = to.call{value: msg.value}("");
    }
}
