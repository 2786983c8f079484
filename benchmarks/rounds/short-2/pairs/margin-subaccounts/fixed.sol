// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract MarginSubaccounts {
    IERC20 public immutable token;
    uint256 public nextId;
    mapping(uint256 => address) public ownerOf;
    mapping(uint256 => uint256) public margin;

    event Moved(uint256 indexed from, uint256 indexed to, uint256 fromBalance, uint256 toBalance);

    modifier onlyOwnerOf(uint256 id) {
        require(msg.sender == ownerOf[id], "not owner");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function open() external returns (uint256 id) {
        id = ++nextId;
        ownerOf[id] = msg.sender;
    }

    function deposit(uint256 id, address expectedOwner, uint256 amount) external {
        require(expectedOwner != address(0) && ownerOf[id] == expectedOwner, "account");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        margin[id] += amount;
    }

    function move(uint256 from, uint256 to, uint256 amount) external onlyOwnerOf(from) {
        require(ownerOf[to] != address(0), "account");
        require(from != to, "account");
        uint256 fromBalance = margin[from] - amount;
        uint256 toBalance = margin[to] + amount;
        margin[from] = fromBalance;
        margin[to] = toBalance;
        emit Moved(from, to, fromBalance, toBalance);
    }

    function withdraw(uint256 id, uint256 amount) external onlyOwnerOf(id) {
        margin[id] -= amount;
        require(token.transfer(msg.sender, amount), "transfer");
    }
}
