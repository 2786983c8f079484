// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

contract Sound is Bank {}

contract Reentrant {
    mapping(address => uint256) public credit;

    function deposit() external payable {
        credit[msg.sender] += msg.value;
    }

    function leave() external {
        uint256 amount = credit[msg.sender];
        (bool ok,) = msg.sender.call{value: amount}(""); // pays too early
        require(ok);
        credit[msg.sender] = 0;
    }
}

contract CrossReentrant is Bank {
    bool private busy;

    function withdraw(uint256) public override {
        require(!busy);
        busy = true;
        pay(msg.sender, credit[msg.sender]);
        credit[msg.sender] = 0;
        busy = false;
    }

    function give(address to, uint256 amount) external {
        credit[msg.sender] -= amount;
        credit[to] += amount;
    }
}

contract Shares {
    IERC20 private token;
    uint256 public total;
    mapping(address => uint256) public shares;

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(uint256 amount) external {
        uint256 made = total == 0 ? amount : amount * total / token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        shares[msg.sender] += made;
        total += made;
    }

    function redeem(uint256 count) external {
        uint256 amount = count * token.balanceOf(address(this)) / total;
        shares[msg.sender] -= count;
        total -= count;
        token.transfer(msg.sender, amount);
    }
}

/// Only the second deposit can be diverted, and only once the first has been made.
contract Diverted is Bank {
    uint256 private deposits;
    address private payee;

    function redirect() external {
        require(deposits == 1);
        payee = msg.sender;
    }

    function deposit() public payable override {
        credit[++deposits == 2 && payee != address(0) ? payee : msg.sender] += msg.value;
    }
}

contract Refunds {
    address[] private payers;
    mapping(address => uint256) private paid;

    function join() external payable {
        require(msg.value > 0 && paid[msg.sender] == 0);
        payers.push(msg.sender);
        paid[msg.sender] = msg.value;
    }

    function refundAll() external {
        address[] memory all = payers;
        delete payers;
        for (uint256 i; i < all.length; i++) {
            uint256 amount = paid[all[i]];
            paid[all[i]] = 0;
            payable(all[i]).transfer(amount); // one failure stops all
        }
    }
}

contract Exact is Bank {
    uint256 private total;

    function deposit() public payable override {
        total += msg.value;
        super.deposit();
    }

    function withdraw(uint256 amount) public override {
        require(address(this).balance == total);
        total -= amount;
        super.withdraw(amount);
    }
}

contract Matured {
    mapping(address => uint256) public credit;
    mapping(address => uint256) private due;

    function lock() external payable {
        credit[msg.sender] += msg.value;
        due[msg.sender] = block.timestamp + 30 days;
    }

    function release() external { // never clears the credit
        require(block.timestamp >= due[msg.sender]);
        payable(msg.sender).transfer(credit[msg.sender]);
    }
}

contract Nested is Bank {
    struct Leg {
        address from;
        uint256[2] amounts;
    }

    struct Batch {
        bool settle;
        Leg[] legs;
    }

    function run(Batch calldata batch) external {
        require(batch.settle);
        for (uint256 i; i < batch.legs.length; i++) {
            credit[batch.legs[i].from] -= batch.legs[i].amounts[1];
            credit[msg.sender] += batch.legs[i].amounts[1];
        }
    }
}

contract Forwarder {
    IERC20 private token;
    mapping(address => uint256) public credit;

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        credit[msg.sender] -= amount;
        token.transfer(msg.sender, amount);
    }

    function forward(address target, bytes calldata data) external {
        (bool ok,) = target.call(data);
        require(ok);
    }
}

contract Unnumbered {
    uint256 private next = 1;
    mapping(address => mapping(uint256 => uint256)) private held;

    function store() external payable {
        held[msg.sender][next++] = msg.value;
    }

    function take(uint256 id) external {
        require(held[msg.sender][id] > 0);
        payable(msg.sender).transfer(held[msg.sender][id]);
    }
}

contract Usurped is Owned {
    uint256 public fee;

    function setFee(uint256 fee_) external onlyOwner {
        fee = fee_;
    }

    function setOwner(address who) external { // anyone may
        owner = who;
    }
}

contract Plugged {
    function plug(address code) external {
        (bool ok,) = code.delegatecall("");
        require(ok);
    }
}

contract Narrow {
    mapping(address => uint64) public credit;

    function deposit() external payable {
        credit[msg.sender] += uint64(msg.value);
    }

    function withdraw(uint64 amount) external {
        credit[msg.sender] -= amount;
        pay(msg.sender, amount);
    }
}

contract TwoHoles is Bank {
    function sweep(address to) external {
        pay(to, address(this).balance);
    }

    function assign(address from, uint256 amount) external {
        credit[from] -= amount;
        credit[msg.sender] += amount;
    }
}

contract Endless is Bank {
    uint256 private turns;

    function spin() external {
        while (true) turns++;
    }

    function allocate(uint256 size) external returns (uint256) {
        turns++;
        return new bytes(size + 2 ** 40).length;
    }

    function stare() external view returns (uint256 n) {
        while (gasleft() > 0) n ^= turns;
    }

    function sweep(address to) external {
        pay(to, address(this).balance);
    }
}

contract Succession is Owned {
    address private nominee;

    function nominate(address who) external onlyOwner {
        nominee = who;
    }

    function accept() external {
        require(nominee != address(0));
        owner = msg.sender;
    }
}

contract Vote is Bank {
    address private payee;
    uint256 private asked;
    uint256 private votes;

    function propose(address to, uint256 amount) external {
        (payee, asked, votes) = (to, amount, 0);
    }

    function vote() external {
        votes++;
    }

    function execute() external {
        require(votes > 1);
        votes = 0;
        payable(payee).transfer(asked);
    }
}

contract Signed is Bank {
    function pull(address from, uint256 amount, bytes32 digest, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(digest, v, r, s) == msg.sender);
        credit[from] -= amount;
        payable(msg.sender).transfer(amount);
    }
}

contract Hasty is Bank {
    function bail() external {
        payable(msg.sender).transfer(credit[msg.sender]);
    }
}

/// Sound: whoever has taken the floor may speak.
contract Floor {
    address public speaker;
    uint256 public said;

    function take() external {
        speaker = msg.sender;
    }

    function speak(uint256 word) external {
        require(msg.sender == speaker);
        said = word;
    }
}
