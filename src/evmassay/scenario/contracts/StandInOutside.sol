// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Held {
    function balanceOf(address holder) external view returns (uint256);
    function allowance(address holder, address spender) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// In place of an outside contract whose code is unknown, such as a registry, a farm or a money market.
/// It gives everybody the same answers, keeps what it is given and pays it back in full. Whatever else
/// reaches it is a reward if it has a function that pays rewards, and else its first client's yield.
/// Anyone may have that client's rewards paid to him.
contract StandInOutside {
    enum Duty { Refuses, Answers, Converts, Shows, Takes, Gives, Rewards }

    /// Each place counts the arguments from one, and is zero if there is no such argument.
    struct Rule { Duty duty; uint8 amount; uint8 account; uint8 token; uint256 answer; }

    /// Stands for this contract's own address, where an address is asked for.
    uint256 private constant ITSELF = type(uint256).max;
    /// Stands for the present, where it is asked when something was last set.
    uint256 private constant NOW = ITSELF - 1;
    address private constant ETHER = address(0);

    address private immutable deployer = msg.sender;
    mapping(bytes4 => Rule) private rules;
    mapping(bytes4 => uint256[]) private furtherWords;
    bool private paysRewards;
    address[] private tokens;
    address private firstClient;
    mapping(address client => address) private tokenOf;
    mapping(address token => mapping(address client => uint256)) private kept;
    mapping(address token => uint256) private keptInAll;

    /// Each of `duties` is a selector, a duty and its three places. A selector comes again for each further word of its answer.
    constructor(bytes8[] memory duties, uint256[] memory answers) {
        for (uint256 i; i < duties.length; i++) {
            bytes8 each = duties[i];
            uint256 answer = answers[i] == ITSELF ? uint160(address(this)) : answers[i];
            if (rules[bytes4(each)].duty != Duty.Refuses) {
                furtherWords[bytes4(each)].push(answer);
                continue;
            }
            Duty duty = Duty(uint8(each[4]));
            rules[bytes4(each)] = Rule(duty, uint8(each[5]), uint8(each[6]), uint8(each[7]), answer);
            paysRewards = paysRewards || duty == Duty.Rewards;
        }
    }

    /// A call that names no token is about one of these.
    function standInKnows(address token) external {
        require(msg.sender == deployer, "not the deployer");
        tokens.push(token);
    }

    receive() external payable {}

    fallback(bytes calldata) external payable returns (bytes memory) {
        Rule memory rule = rules[msg.sig];
        require(rule.duty != Duty.Refuses, "the outside contract is not known");
        uint256 result = rule.duty == Duty.Answers ? 0 : perform(rule);
        uint256[] memory rest = furtherWords[msg.sig];
        for (uint256 i; i < rest.length; i++) {
            if (rest[i] == NOW) rest[i] = block.timestamp;
        }
        return abi.encodePacked(rule.answer == 0 ? result : rule.answer, rest);
    }

    function perform(Rule memory rule) private returns (uint256) {
        uint256 amount = argument(rule.amount, type(uint256).max);
        address account = address(uint160(argument(rule.account, uint160(msg.sender))));
        address client = rule.duty == Duty.Gives ? msg.sender : account;
        address token = address(uint160(argument(rule.token, uint160(tokenOf[client]))));
        if (rule.duty == Duty.Converts) return amount;
        if (rule.duty == Duty.Shows) return kept[token][client] + yieldOf(token, client);
        if (rule.duty == Duty.Gives) return give(token, amount, account);
        if (rule.duty == Duty.Rewards) return reward(account);
        if (msg.value != 0) return keep(ETHER, msg.value, client);
        token = rule.token == 0 ? offered(amount) : token;
        require(Held(token).transferFrom(msg.sender, address(this), amount), "not paid");
        return keep(token, amount, client);
    }

    function argument(uint8 place, uint256 otherwise) private pure returns (uint256) {
        return place == 0 ? otherwise : uint256(bytes32(msg.data[32 * uint256(place) - 28:]));
    }

    /// The token that the caller has used before, or else the first that he has and lets it take.
    function offered(uint256 amount) private view returns (address) {
        if (tokenOf[msg.sender] != ETHER) return tokenOf[msg.sender];
        for (uint256 i; i < tokens.length; i++) {
            Held token = Held(tokens[i]);
            uint256 allowed = token.allowance(msg.sender, address(this));
            if (allowed != 0 && allowed >= amount && token.balanceOf(msg.sender) >= amount) return tokens[i];
        }
        revert("no token is offered");
    }

    function keep(address token, uint256 amount, address client) private returns (uint256) {
        if (firstClient == address(0)) firstClient = client;
        tokenOf[client] = token;
        kept[token][client] += amount;
        keptInAll[token] += amount;
        return amount;
    }

    function give(address token, uint256 amount, address to) private returns (uint256) {
        uint256 earned = yieldOf(token, msg.sender);
        uint256 all = kept[token][msg.sender] + earned;
        amount = amount == type(uint256).max ? all : amount;
        kept[token][msg.sender] = all - amount;
        keptInAll[token] = keptInAll[token] + earned - amount;
        pay(token, amount, to);
        return amount;
    }

    function reward(address to) private returns (uint256 paid) {
        if (msg.sender != firstClient && to != firstClient) return 0;
        for (uint256 i; i < tokens.length; i++) {
            uint256 amount = surplus(tokens[i]);
            pay(tokens[i], amount, to);
            paid += amount;
        }
    }

    function yieldOf(address token, address client) private view returns (uint256) {
        return paysRewards || client != firstClient ? 0 : surplus(token);
    }

    function surplus(address token) private view returns (uint256) {
        return (token == ETHER ? address(this).balance : Held(token).balanceOf(address(this))) - keptInAll[token];
    }

    function pay(address token, uint256 amount, address to) private {
        if (amount == 0) return;
        bool isPaid;
        if (token == ETHER) (isPaid,) = to.call{value: amount}("");
        else isPaid = Held(token).transfer(to, amount);
        require(isPaid, "not paid");
    }
}
