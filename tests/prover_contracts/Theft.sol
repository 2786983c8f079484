// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

contract ReentrantBank is Bank {
    function withdraw() public override {
        pay(msg.sender, credit[msg.sender]);
        credit[msg.sender] = 0;
    }
}

/// Anyone may take any share of a holder's credit, and have a part of that burnt.
contract LeakyBank is Bank {
    function take(address holder, uint256 taken, uint256 burnt) external {
        credit[holder] -= taken + burnt;
        pay(msg.sender, taken);
    }
}

/// Pays out without touching its books.
contract DrippingBank is Bank {
    function drip() external {
        pay(msg.sender, 1 ether);
    }
}

contract OpenTreasury is Owned {
    constructor() payable {}

    function sweep() external {
        pay(msg.sender, address(this).balance);
    }
}

/// Sound: the first to ask gets a prize of fixed size.
contract Bounty is Owned {
    constructor() payable {}

    function claim() external {
        pay(msg.sender, 4 ether);
    }

    function cancel() external onlyOwner {
        pay(owner, address(this).balance);
    }
}

contract OpenSpender {
    function spend(IERC20 token, address holder, uint256 amount) external {
        token.transferFrom(holder, msg.sender, amount);
    }
}

/// Anyone may buy out a holder's ether for tokens.
contract BuyoutBank is Bank, Owned {
    IERC20 private immutable token;

    constructor(IERC20 token_) {
        token = token_;
    }

    /// A buyer pays whatever she likes, so this one is a bug.
    function buyOut(address holder, uint256 tokens) external {
        token.transferFrom(msg.sender, address(this), tokens);
        pay(msg.sender, release(holder));
    }

    function freeze(address holder, uint256 tokens) external {
        token.transferFrom(msg.sender, address(this), tokens);
        release(holder);
    }

    function swapOut(address holder, uint256 tokens) external {
        token.transfer(holder, tokens);
        pay(msg.sender, release(holder));
    }
}

/// The largest depositor may empty it, at once or after holding that place for a moment.
contract MajorityBank is Bank {
    function seize() public virtual {
        require(2 * credit[msg.sender] > address(this).balance, "no majority");
        credit[msg.sender] = 0;
        pay(msg.sender, address(this).balance);
    }
}

contract SlowMajorityBank is MajorityBank {
    uint256 private lastDeposit;

    function deposit() public payable override {
        lastDeposit = block.timestamp;
        super.deposit();
    }

    function seize() public override {
        require(block.timestamp > lastDeposit, "too soon");
        super.seize();
    }
}

/// Lends its ether for the length of one call, and takes a deposit for a repayment.
contract FlashBank is Bank {
    function lend(uint256 amount) public virtual {
        uint256 before = address(this).balance;
        pay(msg.sender, amount);
        require(address(this).balance >= before, "not repaid");
    }
}

contract GuardedFlashBank is FlashBank {
    uint256 private deposited;

    function deposit() public payable override {
        deposited += msg.value;
        super.deposit();
    }

    function lend(uint256 amount) public override {
        uint256 before = deposited;
        super.lend(amount);
        require(deposited == before, "a deposit is no repayment");
    }
}

/// Sound: the last to stake within a month takes the pot.
contract Wager {
    uint256 private immutable endsAt = block.timestamp + 30 days;
    address private last;

    function stake() external payable {
        require(msg.value == 1 ether && block.timestamp < endsAt, "wrong stake, or too late");
        last = msg.sender;
    }

    function collect() external {
        require(msg.sender == last && block.timestamp >= endsAt, "not the winner");
        pay(last, address(this).balance);
    }
}

/// Pays 1% a day on each deposit, out of what its owner has put in.
contract InterestBank is Bank, Owned {
    mapping(address => uint256) internal since;
    uint256 private reserve = msg.value;

    constructor() payable {}

    function deposit() public payable override {
        since[msg.sender] = block.timestamp;
        super.deposit();
    }

    function collect() external {
        uint256 interest = credit[msg.sender] * ((block.timestamp - since[msg.sender]) / 1 days) / 100;
        settle();
        reserve -= interest;
        pay(msg.sender, interest);
    }

    function settle() internal virtual {
        since[msg.sender] = block.timestamp;
    }

    function reclaim() external onlyOwner {
        uint256 amount = reserve;
        reserve = 0;
        pay(owner, amount);
    }
}

contract ForgetfulInterestBank is InterestBank {
    constructor() payable {}

    function settle() internal override {}
}

/// Sound: anyone may sweep what its books do not count.
contract SweptBank is Bank, Owned {
    uint256 private total;

    receive() external payable {}

    function deposit() public payable override {
        total += msg.value;
        super.deposit();
    }

    function withdraw() public override {
        total -= credit[msg.sender];
        super.withdraw();
    }

    function sweep() external {
        pay(msg.sender, address(this).balance - total);
    }
}

/// Pays out in full to anyone who names an amount above the owner's threshold.
contract ThresholdBank is Bank {
    uint256 private immutable threshold;

    constructor(uint256 threshold_) {
        threshold = threshold_;
    }

    function drain(uint256 named) external {
        require(named >= threshold, "below the threshold");
        pay(msg.sender, address(this).balance);
    }
}

/// Pays everything to whoever names a number, or is lucky three times in four.
contract LuckyBank is Bank {
    function byKey() external {
        payIf(uint160(msg.sender) % 4 != 0);
    }

    function byTime() external {
        payIf(block.timestamp % 4 != 0);
    }

    function byBlockHash() external {
        payIf(uint256(blockhash(block.number - 1)) % 4 != 0);
    }

    function payIf(bool lucky) private {
        if (lucky) pay(msg.sender, address(this).balance);
    }
}

/// Apart from the lucky calls, one of which could pass for the honest way out in a single draw.
contract GuessedBank is Bank {
    function byGuess(uint256 guess) external {
        if (guess == block.timestamp % 1_000_003) pay(msg.sender, address(this).balance);
    }
}

contract RandaoBank is Bank {
    function byLuck() external {
        if (block.prevrandao % 4 == 0) pay(msg.sender, address(this).balance);
    }

    function surely() external {
        pay(msg.sender, address(this).balance);
    }
}

/// Re-entrant, and when it is short it pays what it has.
contract PartlyPayingBank is Bank {
    function withdraw() public override {
        uint256 owed = credit[msg.sender];
        pay(msg.sender, owed < address(this).balance ? owed : address(this).balance);
        credit[msg.sender] = 0;
    }
}

/// A plain payment is a way in, and no gift.
contract ReceivingMajorityBank is SlowMajorityBank {
    receive() external payable {
        deposit();
    }
}

/// Re-entrant, but only those on its owner's list may pay in.
contract ListedBank is ReentrantBank, Owned {
    mapping(address => bool) private listed;

    function list(address member) external onlyOwner {
        listed[member] = true;
    }

    function deposit() public payable override {
        require(listed[msg.sender], "not listed");
        super.deposit();
    }
}

/// Sound: its stock is fixed when it is deployed, and so is what it hands out.
contract FixedBounty is Bounty {
    constructor() payable {
        require(msg.value == 5 ether, "wrong stock");
    }
}

contract FixedTreasury is OpenTreasury {
    constructor() payable {
        require(msg.value == 5 ether, "wrong stock");
    }
}

/// Sound: anyone may buy out a holder's ether, at par or for the one wei of a clearance.
contract PricedBuyoutBank is Bank {
    IERC20 private immutable token;

    constructor(IERC20 token_) {
        token = token_;
    }

    function buyOut(address holder, uint256 tokens) external {
        require(tokens == price(holder), "not the price");
        token.transferFrom(msg.sender, address(this), tokens);
        pay(msg.sender, release(holder));
    }

    function price(address holder) internal view virtual returns (uint256) {
        return credit[holder];
    }
}

contract ClearanceBank is PricedBuyoutBank {
    constructor(IERC20 token_) PricedBuyoutBank(token_) {}

    function price(address) internal pure override returns (uint256) {
        return 1;
    }
}

/// Sound: its owner gives five tokens to any address that asks, from his own balance.
contract AirdropCoin is Coin, Owned {
    function drop(address to) external {
        move(owner, to, 5e18);
    }
}
