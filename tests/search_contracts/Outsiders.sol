// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Token {
    function balanceOf(address holder) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface Farm {
    function stake(uint256 amount) external;
    function withdraw(uint256 amount) external;
    function getReward(address account) external;
}

interface PairFactory {
    function getPair(address a, address b) external view returns (address);
    function createPair(address a, address b) external returns (address);
}

abstract contract Wrapper {
    Token public immutable stakeToken;
    Token public immutable rewardToken;
    Farm public immutable farm;
    uint256 public total;
    uint256 public index;
    uint256 public reserve;
    mapping(address => uint256) public stakes;
    mapping(address => uint256) public indexes;

    constructor(Token stakeToken_, Token rewardToken_, Farm farm_) {
        (stakeToken, rewardToken, farm) = (stakeToken_, rewardToken_, farm_);
        stakeToken_.approve(address(farm_), type(uint256).max);
    }

    function deposit(uint256 amount) external {
        settle();
        stakes[msg.sender] += amount;
        total += amount;
        require(stakeToken.transferFrom(msg.sender, address(this), amount));
        farm.stake(amount);
    }

    function withdraw(uint256 amount) external {
        settle();
        stakes[msg.sender] -= amount;
        total -= amount;
        farm.withdraw(amount);
        require(stakeToken.transfer(msg.sender, amount));
    }

    function settle() private {
        uint256 known = counted();
        farm.getReward(address(this));
        if (total > 0) {
            uint256 gained = rewardToken.balanceOf(address(this)) - known;
            reserve += gained;
            index += gained * 1e18 / total;
        }
        uint256 due = stakes[msg.sender] * (index - indexes[msg.sender]) / 1e18;
        indexes[msg.sender] = index;
        reserve -= due;
        require(rewardToken.transfer(msg.sender, due));
    }

    function counted() internal view virtual returns (uint256);
}

contract LeakyWrapper is Wrapper {
    constructor(Token stakeToken_, Token rewardToken_, Farm farm_) Wrapper(stakeToken_, rewardToken_, farm_) {}

    function counted() internal view override returns (uint256) {
        return rewardToken.balanceOf(address(this));
    }
}

contract SoundWrapper is Wrapper {
    constructor(Token stakeToken_, Token rewardToken_, Farm farm_) Wrapper(stakeToken_, rewardToken_, farm_) {}

    function counted() internal view override returns (uint256) {
        return reserve;
    }
}

abstract contract Launch {
    Token public immutable token;
    PairFactory public immutable factory;
    uint256 public raised;
    bool public listed;
    mapping(address => uint256) public paid;

    constructor(Token token_, PairFactory factory_) {
        (token, factory) = (token_, factory_);
    }

    function buy(uint256 amount) external {
        require(raised < 50_000e18, "full");
        raised += amount;
        paid[msg.sender] += amount;
        require(token.transferFrom(msg.sender, address(this), amount));
    }

    function refund() external {
        require(raised < 50_000e18, "full");
        uint256 amount = paid[msg.sender];
        (paid[msg.sender], raised) = (0, raised - amount);
        require(token.transfer(msg.sender, amount));
    }

    function list() external {
        require(raised >= 50_000e18 && !listed, "not now");
        listed = true;
        require(token.transfer(pair(), raised));
    }

    function pair() internal virtual returns (address);
}

contract LeakyLaunch is Launch {
    constructor(Token token_, PairFactory factory_) Launch(token_, factory_) {}

    function pair() internal override returns (address) {
        return factory.createPair(address(this), address(token));
    }
}

contract SoundLaunch is Launch {
    constructor(Token token_, PairFactory factory_) Launch(token_, factory_) {}

    function pair() internal override returns (address found) {
        found = factory.getPair(address(this), address(token));
        if (found == address(0)) found = factory.createPair(address(this), address(token));
    }
}

contract Account {
    address public owner;
    address public helper;

    receive() external payable {}

    function start(address owner_, address helper_) external {
        require(owner == address(0), "started");
        (owner, helper) = (owner_, helper_);
    }

    function pay(address payable to, uint256 amount) external {
        require(msg.sender == owner || msg.sender == helper, "not hers");
        to.transfer(amount);
    }
}

abstract contract Accounts {
    function predict(address owner, address helper) external view returns (address) {
        bytes32 code = keccak256(type(Account).creationCode);
        return address(uint160(uint256(keccak256(abi.encodePacked(hex"ff", this, salt(owner, helper), code)))));
    }

    function open(address owner, address helper) external returns (Account account) {
        require(owner != address(0), "no owner");
        account = new Account{salt: salt(owner, helper)}();
        account.start(owner, helper);
    }

    function salt(address owner, address helper) internal pure virtual returns (bytes32);
}

contract LeakyAccounts is Accounts {
    function salt(address owner, address) internal pure override returns (bytes32) {
        return keccak256(abi.encode(owner));
    }
}

contract SoundAccounts is Accounts {
    function salt(address owner, address helper) internal pure override returns (bytes32) {
        return keccak256(abi.encode(owner, helper));
    }
}

abstract contract Club {
    struct Application { address applicant; uint256 tribute; }

    address public immutable council = msg.sender;
    Token public immutable token;
    uint256 public count;
    uint256 public treasury;
    uint256 public totalShares;
    mapping(uint256 => Application) public applications;
    mapping(address => uint256) public shares;

    constructor(Token token_) {
        token = token_;
    }

    function request(uint256 tribute) external returns (uint256 id) {
        applications[id = ++count] = Application(msg.sender, tribute);
        require(token.transferFrom(msg.sender, address(this), tribute));
    }

    function admit(uint256 id) external {
        Application memory each = applications[id];
        require(msg.sender == council && each.applicant != address(0), "refused");
        delete applications[id];
        shares[each.applicant] += each.tribute;
        totalShares += each.tribute;
        treasury += each.tribute;
    }

    function leave(Token[] calldata tokens) external {
        (uint256 hers, uint256 all) = (shares[msg.sender], totalShares);
        require(hers > 0 && tokens.length <= longest(), "refused");
        (shares[msg.sender], totalShares) = (0, all - hers);
        for (uint256 i; i < tokens.length; i++) {
            require(tokens[i] == token, "not held");
            uint256 amount = treasury * hers / all;
            treasury -= amount;
            require(token.transfer(msg.sender, amount));
        }
    }

    function longest() internal pure virtual returns (uint256);
}

contract LeakyClub is Club {
    constructor(Token token_) Club(token_) {}

    function longest() internal pure override returns (uint256) {
        return 50;
    }
}

/// Whoever the council admits is trusted to spend the treasury.
contract TrustingClub is Club {
    constructor(Token token_) Club(token_) {}

    function spend(uint256 amount) external {
        require(shares[msg.sender] > 0, "not a member");
        treasury -= amount;
        require(token.transfer(msg.sender, amount));
    }

    function longest() internal pure override returns (uint256) {
        return 1;
    }
}

abstract contract Pool {
    Token[3] public tokens;
    uint256[3] public reserves;
    address public provider;

    constructor(Token[3] memory tokens_) {
        tokens = tokens_;
    }

    function provide(uint256 amount) external {
        require(provider == address(0) && amount > 0, "provided");
        provider = msg.sender;
        for (uint256 k; k < 3; k++) require(tokens[k].transferFrom(msg.sender, address(this), reserves[k] = amount));
    }

    function close() external {
        require(msg.sender == provider, "not hers");
        provider = address(0);
        for (uint256 k; k < 3; k++) require(tokens[k].transfer(msg.sender, reserves[k]));
        delete reserves;
    }

    function swap(uint256 i, uint256 j, uint256 amount) external {
        require(i < 3 && j < 3 && provider != address(0), "no such token");
        uint256 out = reserves[j] * amount / (reserves[i] + amount);
        book(i, j, amount, out);
        require(tokens[i].transferFrom(msg.sender, address(this), amount));
        require(tokens[j].transfer(msg.sender, out));
    }

    function book(uint256 i, uint256 j, uint256 amount, uint256 out) internal virtual;
}

contract LeakyPool is Pool {
    constructor(Token[3] memory tokens_) Pool(tokens_) {}

    function book(uint256 i, uint256 j, uint256 amount, uint256 out) internal override {
        uint256 left = reserves[j] - out;
        reserves[i] += amount;
        reserves[j] = left;
    }
}

contract SoundPool is Pool {
    constructor(Token[3] memory tokens_) Pool(tokens_) {}

    function book(uint256 i, uint256 j, uint256 amount, uint256 out) internal override {
        reserves[i] += amount;
        reserves[j] -= out;
    }
}
