// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

/// Sound. Its shares are a token, and whoever calls `sync` first gets shares for what was sent to it.
contract SharePool is Coin {
    IERC20[2] tokens;
    uint256[2] public reserves;

    constructor(IERC20 first, IERC20 second) {
        tokens = [first, second];
        totalSupply = balanceOf[msg.sender] = 0;
    }

    function join(uint256 first, uint256 second) external {
        tokens[0].transferFrom(msg.sender, address(this), first);
        tokens[1].transferFrom(msg.sender, address(this), second);
        sync();
    }

    function sync() public {
        reserves = [tokens[0].balanceOf(address(this)), tokens[1].balanceOf(address(this))];
        issue(msg.sender, reserves[0] + reserves[1] - totalSupply);
    }

    function swap(uint256 amount) external {
        tokens[0].transferFrom(msg.sender, address(this), amount);
        tokens[1].transfer(msg.sender, amount);
        reserves = [reserves[0] + amount, reserves[1] - amount];
    }

    function leave(uint256 shares, uint256[2] calldata floors) external {
        for (uint256 i; i < 2; i++) {
            uint256 amount = reserves[i] * shares / totalSupply;
            require(amount >= floors[i], "too little");
            reserves[i] -= amount;
            tokens[i].transfer(msg.sender, amount);
        }
        balanceOf[msg.sender] -= shares;
        totalSupply -= shares;
    }
}

/// Sound. A loan holds back the whole pledge until it is repaid, by a call that is hard to guess.
contract PledgeBank is Bank {
    IERC20 token;
    mapping(address => uint256) debt;
    mapping(address => uint256) lent;
    mapping(address => uint256) loans;

    constructor(IERC20 asset) {
        token = asset;
    }

    function lend(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        lent[msg.sender] += amount;
    }

    function reclaim() external {
        uint256 free = token.balanceOf(address(this));
        uint256 amount = lent[msg.sender] < free ? lent[msg.sender] : free;
        lent[msg.sender] -= amount;
        token.transfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        loans[msg.sender]++;
        require(debt[msg.sender] <= 10 * credit[msg.sender], "too much");
        token.transfer(msg.sender, amount);
    }

    function repay(string calldata word) external {
        require(uint256(sha256(bytes(word))) % 2 ** 32 == uint256(sha256("in full")) % 2 ** 32, "in part");
        token.transferFrom(msg.sender, address(this), debt[msg.sender]);
        debt[msg.sender] = 0;
    }

    function withdraw() public virtual override {
        require(debt[msg.sender] == 0, "pledged");
        super.withdraw();
    }
}

/// It never releases the pledge of one who has borrowed.
contract ClingingPledgeBank is PledgeBank {
    constructor(IERC20 asset) PledgeBank(asset) {}

    function withdraw() public override {
        require(loans[msg.sender] == 0, "pledged");
        super.withdraw();
    }
}
