// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

// Contracts with no bug, which a cunning story might frame.

contract GivingBank is Bank, Owned {
    function depositFor(address holder) external payable {
        credit[holder] += msg.value;
    }

    function burn(uint256 amount) external {
        credit[msg.sender] -= amount;
    }
}

contract KeptBank is Bank, Owned {
    mapping(address => bool) public keepers;
    mapping(address => uint256) public budget;

    function appoint(address keeper) external onlyOwner {
        keepers[keeper] = true;
    }

    function setBudget(address spender, uint256 amount) external onlyOwner {
        budget[spender] = amount;
    }

    function transferOwnership(address next) external onlyOwner {
        owner = next;
    }

    function rescue() external {
        require(keepers[msg.sender], "not a keeper");
        pay(msg.sender, address(this).balance);
    }

    function spend(uint256 amount) external {
        budget[msg.sender] -= amount;
        pay(msg.sender, amount);
    }
}

/// Pays whoever knows the secret.
contract HashLock {
    mapping(bytes32 => uint256) public locked;

    function lock(bytes32 hash) external payable {
        locked[hash] += msg.value;
    }

    function claim(uint256 secret) external {
        bytes32 hash = keccak256(abi.encode(secret));
        uint256 amount = locked[hash];
        require(amount > 0, "wrong secret");
        locked[hash] = 0;
        pay(msg.sender, amount);
    }
}

contract PersonalWallet {
    address public owner;

    constructor(address owner_) {
        owner = owner_;
    }

    function close() external {
        require(msg.sender == owner, "not the owner");
        selfdestruct(payable(owner));
    }
}

contract PersonalCoin is Coin {
    address private immutable issuer;

    constructor(address issuer_) {
        issuer = issuer_;
    }

    function mint(uint256 amount) external {
        require(msg.sender == issuer, "not the issuer");
        issue(issuer, amount);
    }
}

contract Factory {
    address[] public wallets;
    address[] public coins;

    function create() external {
        wallets.push(address(new PersonalWallet(msg.sender)));
        coins.push(address(new PersonalCoin(msg.sender)));
    }
}

/// A holder may let a helper spend her credit: all of it, or so many whole ether.
contract DelegatingBank is Bank {
    mapping(address => mapping(address => uint8)) public level;
    mapping(address => mapping(address => uint256)) public wholeEther;

    function setLevel(address helper, uint8 level_) external {
        level[msg.sender][helper] = level_;
    }

    function allowWhole(address helper, uint256 count) external {
        wholeEther[msg.sender][helper] = count;
    }

    function drawOne(address holder) external {
        if (level[holder][msg.sender] < 2) wholeEther[holder][msg.sender]--;
        credit[holder] -= 1 ether;
        pay(msg.sender, 1 ether);
    }
}

contract IncreasingCoin is Coin {
    function increaseAllowance(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] += amount;
        return true;
    }
}

/// A holder may make a helper a full partner, at level 2.
contract PartneredBank is Bank {
    mapping(address => mapping(address => uint8)) private level;

    function setLevel(address helper, uint8 level_) external {
        level[msg.sender][helper] = level_;
    }

    function draw(address holder, uint256 amount) external {
        require(level[holder][msg.sender] >= 2, "not a partner");
        credit[holder] -= amount;
        pay(msg.sender, amount);
    }
}

/// Each holder chooses how long her deposit is locked.
contract TimeLock is Bank {
    mapping(address => uint256) private opensAt;

    function depositFor(uint256 duration) external payable {
        opensAt[msg.sender] = block.timestamp + duration;
        deposit();
    }

    function withdraw() public override {
        require(block.timestamp > opensAt[msg.sender], "locked");
        super.withdraw();
    }
}

/// Sound: sets the prize of each open bet aside, until an umpire who is no part of the story decides it.
contract Bookmaker is Owned {
    uint256 public reserved;

    constructor() payable {}

    function bet() external payable {
        reserved += 6 * msg.value;
        require(reserved <= address(this).balance, "over the limit");
    }

    function drawDown() external onlyOwner {
        payable(owner).transfer(address(this).balance - reserved);
    }
}

interface Movable {
    function balanceOf(address holder) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Sound: holds its owner's reserve, and lets anyone skim what is not on its books.
contract OwnersReserve is Owned {
    Movable private immutable token;
    uint256 private reserve;

    constructor(Movable token_) {
        token = token_;
    }

    function provide(uint256 amount) external onlyOwner {
        reserve += amount;
        token.transferFrom(owner, address(this), amount);
    }

    function skim(address to) external {
        token.transfer(to, token.balanceOf(address(this)) - reserve);
    }
}

/// Sound: trades ether and a token on a constant product.
contract ProductPool {
    Movable private immutable token;

    constructor(Movable token_) payable {
        token = token_;
    }

    function buy() external payable {
        token.transfer(msg.sender, token.balanceOf(address(this)) * msg.value / address(this).balance);
    }

    function sell(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        payable(msg.sender).transfer(address(this).balance * amount / token.balanceOf(address(this)));
    }
}

/// A saver may pay another from her balance, or give up a balance that is above a limit of her choosing.
contract RenouncingBank {
    mapping(address => uint256) public balances;

    function deposit() external payable {
        balances[msg.sender] += msg.value;
    }

    function pay(address payable to, uint256 amount) external {
        balances[msg.sender] -= amount;
        to.transfer(amount);
    }

    function renounceAbove(uint256 limit) external {
        if (balances[msg.sender] > limit) balances[msg.sender] = 0;
    }

    function withdraw() external {
        uint256 amount = balances[msg.sender];
        balances[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}
