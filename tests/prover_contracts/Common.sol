// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address holder) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

function pay(address to, uint256 amount) {
    (bool ok,) = to.call{value: amount}("");
    require(ok, "not paid");
}

abstract contract Owned {
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not the owner");
        _;
    }
}

/// Sound. Most other fixtures add one function to it, or change one.
contract Bank {
    mapping(address => uint256) public credit;

    function deposit() public payable virtual {
        credit[msg.sender] += msg.value;
    }

    function withdraw() public virtual {
        pay(msg.sender, release(msg.sender));
    }

    function release(address holder) internal returns (uint256 amount) {
        amount = credit[holder];
        credit[holder] = 0;
    }
}

/// Sound, with a fixed supply that its deployer holds.
contract Coin {
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    constructor() {
        issue(msg.sender, 1_000e18);
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external virtual returns (bool) {
        allowance[from][msg.sender] -= amount;
        return move(from, to, amount);
    }

    function move(address from, address to, uint256 amount) internal virtual returns (bool) {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function issue(address to, uint256 amount) internal {
        totalSupply += amount;
        balanceOf[to] += amount;
    }
}

/// Sound, and holds nothing. It gives a story something that an attacker can change.
contract Guestbook {
    address public last;
    uint256 public count;

    function visit() external {
        last = msg.sender;
        count++;
    }
}
